// The shared-memory descriptors of wgmma and tcgen05 fold to the bits that CuTe
// gives. This program runs on the host, and writes the calls and their checks.
//
// RUN: clang++ -std=c++17 -w %s -o %t -isystem %cutlass \
// RUN:   -isystem %cuda_root/include -isystem %cuda_root/include/cccl
// RUN: %t %t.c > /dev/null
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_103a -target-feature +ptx88 \
// RUN:   -O1 -S %t.c -o - | FileCheck %t.c

#include "Inputs/cases.h"

#include <cute/tensor.hpp>

#include <cute/atom/mma_traits_sm100.hpp>
#include <cute/atom/mma_traits_sm90_gmma.hpp>

using namespace cute;

template <typename Layout> struct Swizzling {
  int Bytes;
  Layout CuTe;
  int Atom = 16;
};

static unsigned offset(unsigned Seed) { return noise(Seed) & 0x3fff0; }

/// Checks `Call`, and where it moves to from `Address`.
template <typename Iterator>
static void expectMoves(Cases &Out, const std::string &Family, Iterator It,
                        const std::string &Call, int Address, int Target) {
  Out.expect(*It, Call);
  Out.expect(
      *(It + (Target - Address) / 16),
      call("__nvvm_" + Family + "_desc_advance", Call, Target - Address));
}

/// Every field, set through CuTe's bit fields.
static void checkFields(Cases &Out) {
  using Hopper = SM90::GMMA::LayoutType;
  const Swizzling<Hopper> HopperSwizzles[] = {{0, Hopper::INTERLEAVE},
                                              {32, Hopper::B32},
                                              {64, Hopper::B64},
                                              {128, Hopper::B128}};
  using Blackwell = UMMA::LayoutType;
  const Swizzling<Blackwell> BlackwellSwizzles[] = {
      {0, Blackwell::SWIZZLE_NONE},
      {32, Blackwell::SWIZZLE_32B},
      {64, Blackwell::SWIZZLE_64B},
      {128, Blackwell::SWIZZLE_128B},
      {128, Blackwell::SWIZZLE_128B_BASE32B, 32}};

  for (unsigned I = 0; I != 200; ++I) {
    unsigned Address = offset(4 * I), Leading = offset(4 * I + 1),
             Stride = offset(4 * I + 2), Target = offset(4 * I + 3);
    unsigned Base = noise(I) % 8;
    // In a cluster, the high bits of an address are the rank of the CTA.
    std::string Matrix = call("SHARED", Address | (I % 3) << 24);
    auto Fill = [&](auto &Fields, auto Layout) {
      Fields.start_address_ = Address / 16;
      Fields.leading_byte_offset_ = Leading / 16;
      Fields.stride_byte_offset_ = Stride / 16;
      Fields.base_offset_ = Base;
      Fields.layout_type_ = uint8_t(Layout);
    };

    auto H = HopperSwizzles[I % 4];
    GmmaDescriptor Wgmma;
    Fill(Wgmma.bitfield, H.CuTe);
    expectMoves(
        Out, "wgmma", SM90::GMMA::DescriptorIterator{Wgmma},
        call("__nvvm_wgmma_desc", Matrix, Leading, Stride, H.Bytes, Base),
        Address, Target);

    auto B = BlackwellSwizzles[I % 5];
    UMMA::SmemDescriptor Tcgen05;
    Fill(Tcgen05, B.CuTe);
    Tcgen05.version_ = 1;
    bool IsAbsolute = B.CuTe == Blackwell::SWIZZLE_128B && I % 2;
    Tcgen05.lbo_mode_ = IsAbsolute;
    expectMoves(Out, "tcgen05", UMMA::DescriptorIterator{Tcgen05},
                call("__nvvm_tcgen05_desc", Matrix, Leading, Stride, B.Bytes,
                     Base, B.Atom, IsAbsolute),
                Address, Target);
  }
}

/// What CuTe derives from a layout: one MMA's slice of a 128x64 tile of halves.
/// On the host, CuTe takes every address in shared memory as 0.
template <GMMA::Major Major, typename Atom>
static void checkTile(Cases &Out, int Swizzle) {
  constexpr int AtomBytes = size<1>(Atom{}) == 4 ? 32 : 16;
  auto Layout = tile_to_shape(Atom{}, Shape<_128, _64>{});
  auto Tile = make_tensor(make_smem_ptr<half_t>(nullptr), Layout);
  auto Slice = local_tile(Tile, Shape<_128, _16>{}, make_coord(0, 0));

  int NextRows = 2 * Tile.layout()(size<0>(Atom{}), 0);
  int NextColumns = 2 * Tile.layout()(0, std::min<int>(8, size<1>(Atom{})));
  bool RowsLead = Major == GMMA::Major::MN && Swizzle;
  int Leading = RowsLead ? NextRows : NextColumns;
  int Stride = RowsLead ? NextColumns : NextRows;

  // Offset 0 of the second CTA, since a literal 0 would be a null pointer.
  const char *Matrix = "SHARED(1 << 24)";
  if constexpr (AtomBytes == 16)
    Out.expect(SM90::GMMA::make_gmma_desc<Major>(Slice),
               call("__nvvm_wgmma_desc", Matrix, Leading, Stride, Swizzle));
  Out.expect(UMMA::make_umma_desc<UMMA::Major(Major)>(Slice),
             call("__nvvm_tcgen05_desc", Matrix, Leading, Stride, Swizzle, 0,
                  AtomBytes));
}

int main(int, char **Argv) {
  Cases Out(Argv[1]);
  checkFields(Out);
  using GMMA::Major;
  checkTile<Major::K, GMMA::Layout_K_INTER_Atom<half_t>>(Out, 0);
  checkTile<Major::K, GMMA::Layout_K_SW32_Atom<half_t>>(Out, 32);
  checkTile<Major::K, GMMA::Layout_K_SW64_Atom<half_t>>(Out, 64);
  checkTile<Major::K, GMMA::Layout_K_SW128_Atom<half_t>>(Out, 128);
  checkTile<Major::MN, GMMA::Layout_MN_INTER_Atom<half_t>>(Out, 0);
  checkTile<Major::MN, GMMA::Layout_MN_SW32_Atom<half_t>>(Out, 32);
  checkTile<Major::MN, GMMA::Layout_MN_SW64_Atom<half_t>>(Out, 64);
  checkTile<Major::MN, GMMA::Layout_MN_SW128_Atom<half_t>>(Out, 128);
  checkTile<Major::MN, UMMA::Layout_MN_SW128_32B_Atom<half_t>>(Out, 128);
}
