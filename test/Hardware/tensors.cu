// TMA loads, stores and reduces the right box of a tensor, in every rank, as a
// tile and as im2col, and through a tensor map that the kernel has edited.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/cluster.h"
#include "Inputs/operators.h"

using Words = Memory<uint32_t>;
using WordContext = Context<uint32_t>;

template <class Function> Function *driver(const char *Name) {
  void *Address;
  MUST(cudaGetDriverEntryPointByVersion(Name, &Address, 12000,
                                        cudaEnableDefault));
  return reinterpret_cast<Function *>(Address);
}

/// A dense tensor of words, and the part of it that one copy moves.
struct Copy {
  static constexpr int Channels = 4, Pixels = 12;

  int Rank;
  bool Im2col;
  /// For im2col, both corners of the box, in each spatial dimension.
  int Corner = 0;
  int Start[5] = {4, 3, 1, 2, 0};
  uint16_t Offsets[3] = {};
  cuuint64_t Extents[5] = {8, 5, 4, 3, 2};
  cuuint32_t Box[5] = {Channels, 3, 2, 2, 2};

  std::string name() const {
    return (Im2col ? " im2col " : " tile ") + std::to_string(Rank) + "d";
  }

  /// The index in the tensor of each word of the box, or -1 if it is outside.
  std::vector<int> places() const {
    int Count = Im2col ? Channels * Pixels : 1, At[5];
    for (int D = 0; D < Rank && !Im2col; ++D)
      Count *= Box[D];
    std::copy_n(Start, Rank, At);
    std::vector<int> Places;
    while (Count--) {
      Places.push_back(place(At));
      for (int D = 0; D < Rank && ++At[D] == end(D); ++D)
        At[D] = isSpatial(D) ? Corner : Start[D];
    }
    return Places;
  }

  void load(const uint32_t *Global, uint32_t *Shared) const {
    for (int Place : places())
      *Shared++ = Place < 0 ? 0 : Global[Place];
  }

  void store(uint32_t *Global, const uint32_t *Shared, const char *Op) const {
    for (int Place : places()) {
      uint32_t Word = *Shared++;
      if (Place >= 0)
        Global[Place] = Op ? combine(Op, Global[Place], Word) : Word;
    }
  }

  CUtensorMap operator()(void *Global) const {
    cuuint64_t Strides[4], Stride = sizeof(uint32_t);
    for (int D = 0; D < 4; ++D)
      Strides[D] = Stride *= Extents[D];
    const cuuint32_t Steps[] = {1, 1, 1, 1, 1};
    const int Corners[] = {Corner, Corner, Corner};
    CUtensorMap Map;
    auto Encode = [&](auto *Function, auto... Shape) {
      return Function(&Map, CU_TENSOR_MAP_DATA_TYPE_UINT32, Rank, Global,
                      Extents, Strides, Shape..., Steps,
                      CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                      CU_TENSOR_MAP_L2_PROMOTION_NONE,
                      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    };
#define DRIVER(Name) driver<decltype(Name)>(#Name)
    if (Im2col ? Encode(DRIVER(cuTensorMapEncodeIm2col), Corners, Corners,
                        Channels, Pixels)
               : Encode(DRIVER(cuTensorMapEncodeTiled), Box))
      must(cudaErrorInvalidValue, "the map for" + name());
    return Map;
  }

private:
  bool isSpatial(int D) const { return Im2col && D > 0 && D < Rank - 1; }

  int end(int D) const {
    if (isSpatial(D))
      return Extents[D] + Corner;
    return Im2col && D ? INT32_MAX : Start[D] + Box[D];
  }

  int place(const int *At) const {
    int Index = 0;
    for (int D = Rank; D--;) {
      int X = At[D] + (isSpatial(D) ? Offsets[D - 1] : 0);
      if (X < 0 || X >= int(Extents[D]))
        return -1;
      Index = Index * Extents[D] + X;
    }
    return Index;
  }
};

/// The first N elements, as an array from which a builtin takes its length.
template <int N, class T> __device__ auto &first(const T *Elements) {
  return *reinterpret_cast<const T(*)[N]>(Elements);
}

/// CTA 0 loads for both CTAs, and then a second copy for itself.
template <int Rank, bool Im2col> void checkLoad() {
  constexpr int Second = 512;
  Copy X = Im2col ? Copy{Rank, true, -1, {4, 2, 1, 0, 0}, {2, 1, 0}}
                  : Copy{Rank, false, 0, {4, 3, -1, 1, 0}};
  unsigned Bytes = X.places().size() * sizeof(uint32_t);
  check(
      "load" + X.name(),
      [=] __device__(WordContext C) {
        auto &At = first<Rank>(X.Start);
        uint64_t Policy = __nvvm_createpolicy_fractional("evict_first");
        if (C.isLeader()) {
          __nvvm_prefetch_tensormap(C.Map);
          if constexpr (Im2col) {
            auto &Offsets = first<Rank - 2>(X.Offsets);
            __nvvm_cp_async_bulk_prefetch_tensor(C.Map, At, Policy, "im2col",
                                                 Offsets);
            __nvvm_cp_async_bulk_tensor_g2s(C.Shared, C.Map, At, C.Mbar, 3,
                                            Policy, 0, "im2col", Offsets);
            __nvvm_cp_async_bulk_tensor_g2s_cta(C.Shared + Second, C.Map, At,
                                                C.Mbar, nullptr, 0, "im2col",
                                                Offsets);
          } else {
            __nvvm_cp_async_bulk_prefetch_tensor(C.Map, At);
            __nvvm_cp_async_bulk_tensor_g2s(C.Shared, C.Map, At, C.Mbar, 3);
            __nvvm_cp_async_bulk_tensor_g2s_cta(C.Shared + Second, C.Map, At,
                                                C.Mbar, Policy);
          }
        }
        C.await(C.Rank ? Bytes : 2 * Bytes);
      },
      [=](Words &M) {
        for (uint32_t *To : {+M.Shared[0], M.Shared[0] + Second, +M.Shared[1]})
          X.load(M.Global, To);
      },
      X);
}

#define WRITE(Rank, Im2col, Op, Call)                                          \
  do {                                                                         \
    Copy X{Rank, Im2col};                                                      \
    check(                                                                     \
        #Call + X.name(),                                                      \
        [=] __device__(WordContext C) {                                        \
          auto &At = first<Rank>(X.Start);                                     \
          if (C.isLeader())                                                    \
            Call;                                                              \
        },                                                                     \
        [=](Words &M) { X.store(M.Global, M.Shared[0], Op); }, X);             \
  } while (false)
#define STORE(Rank, Im2col, Mode)                                              \
  WRITE(Rank, Im2col, nullptr,                                                 \
        __nvvm_cp_async_bulk_tensor_s2g(C.Map, At, C.Shared, nullptr, Mode))
#define REDUCE(Rank, Im2col, Mode, Op)                                         \
  WRITE(Rank, Im2col, Op,                                                      \
        __nvvm_cp_reduce_async_bulk_tensor(C.Map, At, C.Shared, Op, nullptr,   \
                                           Mode))

template <int Rank> void checkRank() {
  checkLoad<Rank, false>();
  STORE(Rank, false, "tile");
  REDUCE(Rank, false, "tile", "add");
  if constexpr (Rank >= 3) {
    checkLoad<Rank, true>();
    STORE(Rank, true, "im2col_no_offs");
    REDUCE(Rank, true, "im2col_no_offs", "add");
  }
}

/// Edits a map in shared memory, publishes it, and loads through it.
void checkReplace() {
  Copy Old{2, false}, New = Old;
  New.Extents[0] = 12;
  New.Extents[1] = 7;
  New.Box[1] = 6;
  Buffer<CUtensorMap> Published({CUtensorMap{}});
  CUtensorMap *Map = Published.get();
  check(
      "tensormap.replace",
      [=] __device__(WordContext C) {
        __shared__ CUtensorMap Draft;
        if (C.Rank)
          return;
        if (C.isLeader()) {
          Draft = *C.Map;
          __nvvm_tensormap_replace_global_address(
              &Draft, uint64_t(C.Global + 64), "shared");
          __nvvm_tensormap_replace_global_dim(&Draft, 0, 12, "shared");
          __nvvm_tensormap_replace_global_dim(&Draft, 1, 7, "shared");
          __nvvm_tensormap_replace_global_stride(&Draft, 0, 48, "shared");
          __nvvm_tensormap_replace_box_dim(&Draft, 1, 6, "shared");
        }
        __syncwarp();
        __nvvm_tensormap_cp_fenceproxy(Map, &Draft, "gpu");
        __nvvm_fence_proxy_tensormap_acquire(Map, "gpu");
        if (C.isLeader())
          __nvvm_cp_async_bulk_tensor_g2s(C.Shared, Map, first<2>(New.Start),
                                          C.Mbar);
        C.await(New.Box[0] * New.Box[1] * sizeof(uint32_t));
      },
      [=](Words &M) { New.load(M.Global + 64, M.Shared[0]); }, Old);
}

int main() {
  checkRank<1>();
  checkRank<2>();
  checkRank<3>();
  checkRank<4>();
  checkRank<5>();
  REDUCE(3, false, "tile", "min");
  REDUCE(3, false, "tile", "max");
  REDUCE(3, false, "tile", "inc");
  REDUCE(3, false, "tile", "dec");
  REDUCE(3, false, "tile", "and");
  REDUCE(3, false, "tile", "or");
  REDUCE(3, false, "tile", "xor");
  checkReplace();
  return Results.report();
}
