// The threads of one CTA as coroutines on the host, in a seeded random order.

#ifndef NVPTX_ASYNC_TEST_MODEL_THREADS_H
#define NVPTX_ASYNC_TEST_MODEL_THREADS_H

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <random>
#include <ucontext.h>
#include <vector>

namespace model {

inline void require(bool Holds, const char *Fault) {
  if (Holds)
    return;
  std::printf("model: %s\n", Fault);
  std::exit(1);
}

class Scheduler {
public:
  /// The thread that is running.
  unsigned Current = 0;

  /// Each warp gets a speed of its own, so that some run far ahead of others.
  void run(unsigned Count, std::function<void()> Kernel) {
    Body = std::move(Kernel);
    Threads = std::vector<Thread>(Count);
    for (Thread &T : Threads) {
      getcontext(&T.Context);
      T.Context.uc_stack.ss_sp = T.Stack.get();
      T.Context.uc_stack.ss_size = StackBytes;
      T.Context.uc_link = &Main;
      makecontext(&T.Context, enter, 0);
    }
    std::vector<unsigned> Slowness(Count / 32);
    for (unsigned &Value : Slowness)
      Value = 1 << Random() % 6;
    const unsigned CopySlowness = 1 << Random() % 10;

    for (;;) {
      bool Alive = false, Stuck = Events.empty();
      for (unsigned Warp = 0; Warp < Count / 32; ++Warp) {
        const bool Chosen = Random() % Slowness[Warp] == 0;
        for (Current = 32 * Warp; Current < 32 * Warp + 32; ++Current) {
          Thread &T = Threads[Current];
          Alive |= !T.Done;
          if (T.Done || (T.CanGo && !T.CanGo()))
            continue;
          Stuck = false;
          if (Chosen)
            swapcontext(&Main, &T.Context);
        }
      }
      if (!Alive)
        return require(Events.empty(), "the CTA ends with a load in flight");
      require(!Stuck, "deadlock");
      if (!Events.empty() && Random() % CopySlowness == 0) {
        std::swap(Events[Random() % Events.size()], Events.back());
        Events.back()();
        Events.pop_back();
      }
    }
  }

  /// Lets other threads run, at least until \p Condition holds.
  void waitUntil(std::function<bool()> Condition) {
    Threads[Current].CanGo = std::move(Condition);
    swapcontext(&Threads[Current].Context, &Main);
  }

  /// Has \p Event happen at some time, in no order with the others.
  void later(std::function<void()> Event) {
    Events.push_back(std::move(Event));
  }

private:
  static constexpr size_t StackBytes = 1 << 17;
  struct Thread {
    ucontext_t Context;
    std::unique_ptr<char[]> Stack{new char[StackBytes]};
    std::function<bool()> CanGo;
    bool Done = false;
  };
  static void enter();

  ucontext_t Main;
  std::function<void()> Body;
  std::vector<Thread> Threads;
  std::vector<std::function<void()>> Events;
  std::mt19937 Random;
};

inline Scheduler Cta;

inline void Scheduler::enter() {
  Cta.Body();
  Cta.Threads[Cta.Current].Done = true;
}

/// A named barrier, or the meeting of a warp.
struct Meeting {
  unsigned Arrived = 0, Phase = 0;

  void arrive(unsigned Count) {
    if (++Arrived == Count)
      Arrived = 0, ++Phase;
  }
  void sync(unsigned Count) {
    const unsigned Old = Phase;
    arrive(Count);
    Cta.waitUntil([this, Old] { return Phase != Old; });
  }
};

inline Meeting Warps[32];

/// What each lane of the warp gives.
template <typename T> std::vector<T> gather(const T &Value) {
  static T All[1024];
  const unsigned Warp = Cta.Current / 32;
  All[Cta.Current] = Value;
  Warps[Warp].sync(32);
  std::vector<T> Result(All + 32 * Warp, All + 32 * Warp + 32);
  Warps[Warp].sync(32);
  return Result;
}

} // namespace model

#endif
