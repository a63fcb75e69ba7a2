//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXPinnedRange.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace llvm::NVPTX;

PinnedRange::PinnedRange(const Positions &Pos, Point Def, ArrayRef<Point> Uses,
                         Contents Holds) {
  // A value that nothing uses still overwrites the registers.
  add(Def.second, Def.second + 1, Holds);
  SmallVector<Point> Worklist(Uses);
  SmallPtrSet<const BasicBlock *, 8> LiveOut;
  while (!Worklist.empty()) {
    auto [BB, End] = Worklist.pop_back_val();
    if (BB == Def.first) {
      add(Def.second, End, Holds);
      continue;
    }
    add(Pos.begin(BB), End, Holds);
    for (const BasicBlock *Pred : predecessors(BB))
      if (LiveOut.insert(Pred).second)
        Worklist.emplace_back(Pred, Pos.end(Pred));
  }
}

PinnedRange::Map::const_iterator PinnedRange::find(unsigned Position) const {
  auto It = Segments.upper_bound(Position);
  if (It != Segments.begin() && std::prev(It)->second.End > Position)
    --It;
  return It;
}

void PinnedRange::add(unsigned Begin, unsigned End, Contents Holds) {
  if (Begin >= End)
    return;
  for (auto It = find(Begin); It != Segments.end() && It->first < End;
       It = Segments.erase(It)) {
    Begin = std::min(Begin, It->first);
    End = std::max(End, It->second.End);
  }
  Segments[Begin] = {End, Holds};
}

bool PinnedRange::conflictsWith(const PinnedRange &Other) const {
  for (auto [Begin, S] : Other.Segments)
    for (auto It = find(Begin); It != Segments.end() && It->first < S.End; ++It)
      if (S.Holds == Unique || S.Holds != It->second.Holds)
        return true;
  return false;
}

void PinnedRange::merge(const PinnedRange &Other) {
  for (auto [Begin, S] : Other.Segments)
    add(Begin, S.End, S.Holds);
}
