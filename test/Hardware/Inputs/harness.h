// What the programs that run on a GPU have in common.

#ifndef NVPTX_ASYNC_TEST_HARNESS_H
#define NVPTX_ASYNC_TEST_HARNESS_H

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define MUST(Call) must((Call), #Call)

inline void must(cudaError_t Error, const std::string &What) {
  if (Error == cudaSuccess)
    return;
  std::fprintf(stderr, "%s: %s\n", What.c_str(), cudaGetErrorString(Error));
  std::exit(2);
}

/// Waits for the kernel just launched. If that deadlocks, names it and exits.
inline void finish(const std::string &Case, int Seconds = 10) {
  must(cudaGetLastError(), Case);
  using Clock = std::chrono::steady_clock;
  const auto Deadline = Clock::now() + std::chrono::seconds(Seconds);
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    if (Clock::now() < Deadline)
      continue;
    std::printf("FAIL %s: still running after %d s\n", Case.c_str(), Seconds);
    std::fflush(stdout);
    std::_Exit(3); // The runtime's destructors could wait for the kernel.
  }
  must(cudaDeviceSynchronize(), Case);
}

/// A copy of a vector in global memory.
template <class T> class Buffer {
public:
  explicit Buffer(const std::vector<T> &Values) : Size(Values.size()) {
    MUST(cudaMalloc(&Data, Size * sizeof(T)));
    MUST(cudaMemcpy(Data, Values.data(), Size * sizeof(T), cudaMemcpyDefault));
  }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { MUST(cudaFree(Data)); }

  T *get() const { return Data; }

  std::vector<T> read() const {
    std::vector<T> Values(Size);
    MUST(cudaMemcpy(Values.data(), Data, Size * sizeof(T), cudaMemcpyDefault));
    return Values;
  }

private:
  T *Data;
  size_t Size;
};

/// Seeded numbers, at compile time too.
class Random {
public:
  constexpr explicit Random(uint64_t Seed) : State(Seed) {}

  constexpr uint32_t bits() {
    uint64_t X = State += 0x9e3779b97f4a7c15;
    X = (X ^ X >> 30) * 0xbf58476d1ce4e5b9;
    return (X ^ X >> 27) * 0x94d049bb133111eb >> 32;
  }
  constexpr int between(int Min, int Max) {
    return Min + int(bits() % (Max - Min + 1));
  }
  constexpr bool coin() { return bits() & 1; }

private:
  uint64_t State;
};

/// Counts the cases, and reports those that fail.
class Tally {
public:
  template <class T>
  void compare(const std::string &Name, const std::vector<T> &Got,
               const std::vector<T> &Expected) {
    ++Cases;
    for (size_t I = 0; I < Expected.size(); ++I) {
      if (Got.at(I) == Expected[I])
        continue;
      std::printf("FAIL %s: element %zu is %s, not %s\n", Name.c_str(), I,
                  std::to_string(Got[I]).c_str(),
                  std::to_string(Expected[I]).c_str());
      ++Failures;
      return;
    }
  }

  /// Returns the program's exit status.
  int report() const {
    cudaDeviceProp Device;
    MUST(cudaGetDeviceProperties(&Device, 0));
    std::printf("%d of %d cases pass on %s\n", Cases - Failures, Cases,
                Device.name);
    return Failures || !Cases;
  }

private:
  int Cases = 0, Failures = 0;
};

#endif
