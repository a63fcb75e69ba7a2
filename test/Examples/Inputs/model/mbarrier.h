// mbarriers. An arrival through the cluster takes a random time to get there.
// That is stricter than the hardware: it may lag behind a later barrier.

#ifndef NVPTX_ASYNC_TEST_MODEL_MBARRIER_H
#define NVPTX_ASYNC_TEST_MODEL_MBARRIER_H

#include "shared-memory.h"

namespace model {

struct Mbarrier {
  int Count, Pending, Bytes = 0;
  unsigned Parity = 0;

  void update(int Arrivals, int MoreBytes) {
    Pending -= Arrivals;
    Bytes += MoreBytes;
    require(Pending >= 0, "too many arrivals");
    if (!Pending && !Bytes)
      Pending = Count, Parity ^= 1;
  }
};
inline Per<Cta, std::map<unsigned, Mbarrier>> Mbarriers;

inline Address mbarrierAt(const void *Pointer) { return {Pointer, 8}; }

inline Mbarrier &getMbarrier(Address At) {
  At.requireAlive();
  const auto Found = Mbarriers[At.Rank].find(At.Offset);
  require(Found != Mbarriers[At.Rank].end(), "an mbarrier is not initialized");
  return Found->second;
}

inline void arriveLater(Address At) {
  getMbarrier(At); // It may be there at once.
  Gpu.later([At] { getMbarrier(At).update(1, 0); });
}

} // namespace model

inline void __nvvm_mbarrier_init_cta(void *Barrier, int Count) {
  (*model::Mbarriers)[model::mbarrierAt(Barrier).Offset] = {Count, Count};
}
inline void __nvvm_mbarrier_arrive_expect_tx_cta(void *Barrier, int Bytes) {
  model::getMbarrier(model::mbarrierAt(Barrier)).update(1, Bytes);
  model::Gpu.yield();
}
inline void __nvvm_mbarrier_arrive_cta(void *Barrier) {
  __nvvm_mbarrier_arrive_expect_tx_cta(Barrier, 0);
}
inline void __nvvm_mbarrier_arrive_cluster(void *Barrier) {
  model::arriveLater(model::mbarrierAt(Barrier));
}
inline bool __nvvm_mbarrier_try_wait_parity(void *Barrier, unsigned Parity) {
  using namespace model;
  Gpu.waitWhile(getMbarrier(mbarrierAt(Barrier)).Parity, Parity);
  return true;
}

#endif
