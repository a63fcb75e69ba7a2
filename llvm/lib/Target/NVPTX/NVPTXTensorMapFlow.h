//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows pointers to and from the tensor map operands of TMA instructions.
/// It sees through calls, through integers, and through the stack slots,
/// structs and tables in which a pointer is kept.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPFLOW_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPFLOW_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class CallBase;
class Instruction;
class Use;
class Value;

namespace NVPTX {

constexpr int64_t TensorMapSize = 128;
constexpr Align TensorMapAlign = Align::Constant<64>();

/// The tensor map operand of a call to an intrinsic, or null.
Use *getTensorMapOperand(CallBase &Call);

/// Whether \p Call is an intrinsic or inline assembly that takes a tensor map.
bool usesTensorMap(CallBase &Call);

/// What is done with the memory that a pointer points into.
struct MemoryUses {
  /// Some of it is used as a tensor map.
  bool IsMap = false;
  /// Some of it is copied, and the copy is used as a tensor map.
  bool IsCopiedToMap = false;
  /// The pointer goes where it cannot be followed.
  bool Escapes = false;
  /// The address is compared with another that is not null.
  bool IsCompared = false;
  /// A phi or a variable of the same function holds the pointer, so it can
  /// outlive an iteration of a loop.
  bool IsHeld = false;
  SmallVector<Instruction *, 2> Writes;
  /// The intrinsics that use it as a tensor map.
  SmallVector<CallBase *, 2> MapUsers;

  explicit MemoryUses(Value &Ptr);

  bool isReadOnly() const { return !Escapes && Writes.empty(); }
};

/// The values in its own function that \p Ptr may be derived from.
SmallVector<Value *, 2> findObjects(Value &Ptr);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPFLOW_H
