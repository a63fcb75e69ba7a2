// Every operator and type of cp.reduce.async.bulk, of red.async within a
// cluster, and of red and atom on vectors.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/cluster.h"
#include "Inputs/operators.h"

constexpr int Count = 4 * Lanes;

#define BULK_TO_GLOBAL(T, Type, Op)                                            \
  check<T>(                                                                    \
      "bulk to global " Op "." Type,                                           \
      [] __device__(Context<T> C) {                                            \
        if (C.isLeader())                                                      \
          __nvvm_cp_reduce_async_bulk_s2g(C.Global, C.Shared,                  \
                                          Count * sizeof(T), Op, Type);        \
      },                                                                       \
      [](Memory<T> &M) { combine(Op, M.Global, M.Shared[0], Count); })

#define BULK_TO_CLUSTER(T, Type, Op)                                           \
  check<T>(                                                                    \
      "bulk to cluster " Op "." Type,                                          \
      [] __device__(Context<T> C) {                                            \
        if (C.isLeader())                                                      \
          __nvvm_cp_reduce_async_bulk_s2s(                                     \
              __nvvm_mapa_shared(C.Shared, 1), C.Shared, Count * sizeof(T),    \
              __nvvm_mapa_shared(C.Mbar, 1), Op, Type);                        \
        C.await(C.Rank ? Count * sizeof(T) : 0);                               \
      },                                                                       \
      [](Memory<T> &M) { combine(Op, M.Shared[1], M.Shared[0], Count); })

#define RED_ASYNC(T, Type, Op)                                                 \
  check<T>(                                                                    \
      "red.async " Op "." Type,                                                \
      [] __device__(Context<T> C) {                                            \
        for (int I = C.Lane; I < Count && C.Rank == 0; I += Lanes)             \
          __nvvm_red_async(__nvvm_mapa_shared(C.Shared + I, 1), C.Shared[I],   \
                           __nvvm_mapa_shared(C.Mbar, 1), Op, Type);           \
        C.await(C.Rank ? Count * sizeof(T) : 0);                               \
      },                                                                       \
      [](Memory<T> &M) { combine(Op, M.Shared[1], M.Shared[0], Count); })

#define EVERYWHERE(...)                                                        \
  BULK_TO_GLOBAL(__VA_ARGS__);                                                 \
  BULK_TO_CLUSTER(__VA_ARGS__);                                                \
  RED_ASYNC(__VA_ARGS__)

// CTA 0 does a red. CTA 1 does an atom, further on in global memory, and keeps
// the old values in its shared memory. Each is Length registers of type Part.
#define VECTOR(T, Part, Length, Type, Op)                                      \
  check<T>(                                                                    \
      "vector " Op ".v" #Length "." Type,                                      \
      [] __device__(Context<T> C) {                                            \
        auto &Mine = reinterpret_cast<Part(*)[Length]>(C.Shared)[C.Lane];      \
        auto *To = reinterpret_cast<Part(*)[Length]>(C.Global) + C.Lane;       \
        if (C.Rank == 0)                                                       \
          __nvvm_red_vec(To, Mine, Op, Type);                                  \
        else                                                                   \
          __nvvm_atom_vec(Mine, To + Lanes, Mine, Op, Type, "acq_rel", "sys",  \
                          __nvvm_createpolicy_fractional("evict_last"));       \
      },                                                                       \
      [](Memory<T> &M) {                                                       \
        constexpr int Size = Lanes * sizeof(Part[Length]) / sizeof(T);         \
        combine(Op, M.Global, M.Shared[0], Size);                              \
        combine(Op, M.Shared[1], M.Global + Size, Size);                       \
        std::swap_ranges(M.Shared[1], M.Shared[1] + Size, M.Global + Size);    \
      })

#define HALVES(T, Type, Op)                                                    \
  BULK_TO_GLOBAL(T, Type, Op);                                                 \
  VECTOR(T, T, 2, Type, Op);                                                   \
  VECTOR(T, T, 4, Type, Op);                                                   \
  VECTOR(T, T, 8, Type, Op);                                                   \
  VECTOR(T, uint32_t, 2, Type "x2", Op);                                       \
  VECTOR(T, uint32_t, 4, Type "x2", Op)

#define ARITHMETIC(Check, ...)                                                 \
  Check(__VA_ARGS__, "add");                                                   \
  Check(__VA_ARGS__, "min");                                                   \
  Check(__VA_ARGS__, "max")

#define LOGIC(Check, ...)                                                      \
  Check(__VA_ARGS__, "and");                                                   \
  Check(__VA_ARGS__, "or");                                                    \
  Check(__VA_ARGS__, "xor")

int main() {
  ARITHMETIC(EVERYWHERE, int32_t, "s32");
  ARITHMETIC(EVERYWHERE, uint32_t, "u32");
  EVERYWHERE(uint32_t, "u32", "inc");
  EVERYWHERE(uint32_t, "u32", "dec");
  LOGIC(EVERYWHERE, uint32_t, "b32");
  EVERYWHERE(uint64_t, "u64", "add");
  BULK_TO_GLOBAL(uint64_t, "u64", "min");
  BULK_TO_GLOBAL(uint64_t, "u64", "max");
  BULK_TO_GLOBAL(int64_t, "s64", "min");
  BULK_TO_GLOBAL(int64_t, "s64", "max");
  LOGIC(BULK_TO_GLOBAL, uint64_t, "b64");
  BULK_TO_GLOBAL(float, "f32", "add");
  BULK_TO_GLOBAL(double, "f64", "add");
  VECTOR(float, float, 2, "f32", "add");
  VECTOR(float, float, 4, "f32", "add");
  ARITHMETIC(HALVES, _Float16, "f16");
  ARITHMETIC(HALVES, BFloat, "bf16");
  return Results.report();
}
