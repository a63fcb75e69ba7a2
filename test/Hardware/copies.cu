// cp.async, bulk copies and st.async move the right bytes, with every kind of
// cache policy.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/cluster.h"

using Bytes = Memory<uint8_t>;
using ByteContext = Context<uint8_t>;

/// Each lane of both CTAs copies Size bytes, of which \p Read come from global
/// memory.
template <int Size>
void checkCpAsync(const char *Name, auto Copy, int (*Read)(int Lane)) {
  check<uint8_t>(
      Name + std::to_string(Size),
      [=] __device__(ByteContext C) {
        Copy(C.Shared + Size * C.Lane, C.Global + 32 * C.Lane, C.Lane);
      },
      [=](Bytes &M) {
        for (auto &Shared : M.Shared)
          for (int I = 0; I < Lanes * Size; ++I) {
            int Lane = I / Size, Byte = I % Size;
            Shared[I] = Byte < Read(Lane) ? M.Global[32 * Lane + Byte] : 0;
          }
      });
}

#define CP_ASYNC(Level, Size, Name, Read, ...)                                 \
  checkCpAsync<Size>(                                                          \
      "cp.async." #Level " " Name " ",                                         \
      [] __device__(void *To, const void *From, int Lane) {                    \
        __nvvm_cp_async_##Level(To, From, Size __VA_OPT__(, ) __VA_ARGS__);    \
      },                                                                       \
      [](int Lane) { return Read; })

#define CP_ASYNCS(Level, Size)                                                 \
  CP_ASYNC(Level, Size, "plain", Size);                                        \
  CP_ASYNC(Level, Size, "src_size", Lane % Size, Lane % Size);                 \
  CP_ASYNC(Level, Size, "prefetch", Size, nullptr, nullptr, 128);              \
  CP_ASYNC(Level, Size, "fractional policy", Lane % Size, Lane % Size,         \
           __nvvm_createpolicy_fractional("evict_last", 0.5f, "evict_first"),  \
           64);                                                                \
  CP_ASYNC(Level, Size, "ignore_src", Lane % 3 ? 0 : Size, nullptr, nullptr,   \
           nullptr, Lane % 3 != 0);                                            \
  CP_ASYNC(Level, Size, "ignore_src and policy", Lane % 3 ? 0 : Size, nullptr, \
           __nvvm_createpolicy_fractional("evict_first"), 256, Lane % 3 != 0)

void checkBulkLoads() {
  auto Load = [](Bytes &M) {
    std::memcpy(M.Shared[0] + 32, M.Global + 64, 48);
  };
  check<uint8_t>(
      "bulk load with a range policy",
      [] __device__(ByteContext C) {
        uint64_t Policy =
            __nvvm_createpolicy_range("evict_last", C.Global, 128, 256);
        if (C.isLeader()) {
          __nvvm_cp_async_bulk_prefetch(C.Global, 256, Policy);
          __nvvm_cp_async_bulk_g2s_cta(C.Shared + 32, C.Global + 64, 48, C.Mbar,
                                       Policy);
        }
        C.await(C.Rank ? 0 : 48);
      },
      Load);
  check<uint8_t>(
      "bulk load with ignore_oob",
      [] __device__(ByteContext C) {
        if (C.isLeader())
          __nvvm_cp_async_bulk_g2s_cta(C.Shared + 32, C.Global + 64, 48, C.Mbar,
                                       nullptr, 3, 9);
        C.await(C.Rank ? 0 : 48);
        __syncwarp();
        // The ignored bytes are undefined, so they are copied by hand.
        for (int I = 0; I < 48; ++I)
          if (C.isLeader() && (I < 3 || I >= 48 - 9))
            C.Shared[32 + I] = C.Global[64 + I];
      },
      Load);
  for (uint16_t Mask : {1, 2, 3})
    check<uint8_t>(
        "bulk multicast " + std::to_string(Mask),
        [=] __device__(ByteContext C) {
          if (C.isLeader())
            __nvvm_cp_async_bulk_g2s(C.Shared, C.Global + 16, 96, C.Mbar, Mask);
          C.await(Mask >> C.Rank & 1 ? 96 : 0);
        },
        [=](Bytes &M) {
          for (int Rank : {0, 1})
            if (Mask >> Rank & 1)
              std::memcpy(M.Shared[Rank], M.Global + 16, 96);
        });
}

void checkBulkStores() {
  check<uint8_t>(
      "bulk store",
      [] __device__(ByteContext C) {
        if (C.isLeader())
          __nvvm_cp_async_bulk_s2g(
              C.Global + 16, C.Shared + 64, 80,
              __nvvm_createpolicy_fractional("evict_normal"));
      },
      [](Bytes &M) { std::memcpy(M.Global + 16, M.Shared[0] + 64, 80); });
  check<uint8_t>(
      "bulk copy to the other CTA",
      [] __device__(ByteContext C) {
        if (C.isLeader())
          __nvvm_cp_async_bulk_s2s(__nvvm_mapa_shared(C.Shared + 16, 1),
                                   C.Shared + 64, 80,
                                   __nvvm_mapa_shared(C.Mbar, 1));
        C.await(C.Rank ? 80 : 0);
      },
      [](Bytes &M) { std::memcpy(M.Shared[1] + 16, M.Shared[0] + 64, 80); });
}

/// Each lane stores a Value from global memory in the other CTA.
template <class Value> void checkStAsync(const char *Name) {
  check<uint8_t>(
      std::string("st.async ") + Name,
      [] __device__(ByteContext C) {
        unsigned At = C.Lane * sizeof(Value), Other = C.Rank ^ 1;
        auto *From = reinterpret_cast<Value *>(C.Global + 512 * C.Rank + At);
        __nvvm_st_async(__nvvm_mapa_shared(C.Shared + At, Other), *From,
                        __nvvm_mapa_shared(C.Mbar, Other));
        C.await(Lanes * sizeof(Value));
      },
      [](Bytes &M) {
        std::memcpy(M.Shared[0], M.Global + 512, Lanes * sizeof(Value));
        std::memcpy(M.Shared[1], M.Global, Lanes * sizeof(Value));
      });
}

int main() {
  CP_ASYNCS(ca, 4);
  CP_ASYNCS(ca, 8);
  CP_ASYNCS(ca, 16);
  CP_ASYNCS(cg, 16);
  checkBulkLoads();
  checkBulkStores();
  checkStAsync<uint32_t>("b32");
  checkStAsync<uint64_t>("b64");
  checkStAsync<uint32_t[2]>("v2.b32");
  checkStAsync<uint32_t[4]>("v4.b32");
  checkStAsync<uint64_t[2]>("v2.b64");
  checkStAsync<unsigned __int128>("b128");
  return Results.report();
}
