//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows bits through the instructions that only repackage them: casts, and
/// the building and taking apart of vectors, aggregates and packed integers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXVALUESLICE_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXVALUESLICE_H

#include <cstdint>
#include <tuple>

namespace llvm {
class IRBuilderBase;
class Type;
class Value;

namespace NVPTX {

/// The size of \p Ty with no padding. A pointer counts as 0 bits.
uint64_t getPackedBits(Type *Ty);

/// The narrowest part of a value that is followed by itself.
constexpr unsigned LaneBits = 16;

/// Some bits of a value, from `Offset` up.
struct Slice {
  Value *V = nullptr;
  uint64_t Offset = 0;

  bool operator==(const Slice &O) const {
    return V == O.V && Offset == O.Offset;
  }
  bool operator!=(const Slice &O) const { return !(*this == O); }
  bool operator<(const Slice &O) const {
    return std::tie(V, Offset) < std::tie(O.V, O.Offset);
  }

  /// The earliest value that holds these \p Width bits together, at a multiple
  /// of \p Width. It is no aggregate, unless this value is.
  Slice trace(uint64_t Width) const;

  /// Whether these \p Width bits are sure to equal those of \p Other, even if
  /// different phis carry them.
  bool equals(Slice Other, uint64_t Width) const;

  /// Emits these bits as a scalar of type \p Ty.
  Value *extract(IRBuilderBase &Builder, Type *Ty) const;
};

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXVALUESLICE_H
