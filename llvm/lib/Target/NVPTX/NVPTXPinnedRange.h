//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The positions at which a set of pinned registers holds a value.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXPINNEDRANGE_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXPINNEDRANGE_H

#include "NVPTXAsyncTimeline.h"
#include <map>

namespace llvm::NVPTX {

class PinnedRange {
public:
  /// Names what the registers hold. Two ranges may overlap where they hold the
  /// same contents, unless those are Unique.
  using Contents = unsigned;
  static constexpr Contents Unique = 0;

  /// A position in a block.
  using Point = std::pair<const BasicBlock *, unsigned>;

  PinnedRange() = default;

  /// Every position on a path from \p Def to one of \p Uses, which it
  /// dominates.
  PinnedRange(const Positions &Pos, Point Def, ArrayRef<Point> Uses,
              Contents Holds = Unique);

  size_t size() const { return Segments.size(); }
  bool conflictsWith(const PinnedRange &Other) const;
  void merge(const PinnedRange &Other);

private:
  struct Segment {
    unsigned End;
    Contents Holds;
  };
  using Map = std::map<unsigned, Segment>;

  /// The first segment that ends after \p Position.
  Map::const_iterator find(unsigned Position) const;
  void add(unsigned Begin, unsigned End, Contents Holds);

  /// Disjoint and half-open, by their beginning.
  Map Segments;
};

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXPINNEDRANGE_H
