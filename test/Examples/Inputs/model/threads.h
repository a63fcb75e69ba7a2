// The threads of one cluster as coroutines on the host, in a random order.
// MODEL_SEED in the environment picks another order.

#ifndef NVPTX_ASYNC_TEST_MODEL_THREADS_H
#define NVPTX_ASYNC_TEST_MODEL_THREADS_H

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <ucontext.h>
#include <utility>
#include <vector>

namespace model {

using Action = std::function<void()>;

inline void require(bool Holds, const char *Fault) {
  if (Holds)
    return;
  std::printf("model: %s\n", Fault);
  std::fflush(stdout);
  std::_Exit(1); // A destructor would free the stack that we are on.
}

/// A number below \p Limit.
inline unsigned pick(unsigned Limit) {
  static const char *Seed = std::getenv("MODEL_SEED");
  static std::mt19937 Random(Seed ? std::atoi(Seed) : 0);
  return Random() % Limit;
}

/// How many ids each has. Thread T of the CTA with rank R has id R * Cta + T.
enum Scope : unsigned { Thread = 1, Warp = 32, Cta = 1024, Cluster = 2 * Cta };

/// The id of the thread that is running.
inline unsigned Current;
inline unsigned lane() { return Current % Warp; }
inline unsigned rank() { return Current / Cta; }

class Scheduler {
public:
  unsigned Ctas, CtaThreads;
  /// Run before each cluster, before each turn of a warp, and after a thread.
  std::vector<Action> OnLaunch, OnTurn, OnExit;

  /// Each warp gets a speed of its own, and so do the events, so that some run
  /// far ahead of others. The speeds change from time to time.
  void run(Action Kernel) {
    launch(std::move(Kernel));
    unsigned Speeds[Cluster / Warp + 1];
    for (unsigned Left = 0;; --Left) {
      if (!Left) {
        Left = 1 << (4 + pick(8));
        for (unsigned &Speed : Speeds)
          Speed = 1 << pick(16);
      }
      unsigned Total = Events.empty() ? 0 : Speeds[Cluster / Warp];
      unsigned Chosen = Cluster;
      for (unsigned First = 0; First < Ctas * Cta; First += Warp) {
        if (!isReady(First))
          continue;
        Total += Speeds[First / Warp];
        if (pick(Total) < Speeds[First / Warp])
          Chosen = First;
      }
      if (!Total)
        return require(hasExited(Cluster, 0), "deadlock");
      Chosen == Cluster ? runEvent() : runWarp(Chosen);
    }
  }

  /// Lets other threads run, at least for as long as \p Word is \p Value.
  void waitWhile(const unsigned &Word, unsigned Value) {
    Threads[Current].Word = &Word;
    Threads[Current].Value = Value;
    swapcontext(&Threads[Current].Context, &Main);
  }
  void yield() { waitWhile(Ctas, 0); }

  /// Has \p Event happen at some time, in no order with the others.
  void later(Action Event) { Events.push_back(std::move(Event)); }

  /// Whether all threads of the warp, CTA or cluster with this index are gone.
  bool hasExited(Scope Size, unsigned Index) const {
    return std::none_of(Threads + Index * Size, Threads + (Index + 1) * Size,
                        [](const Coroutine &T) { return T.Word; });
  }

private:
  static constexpr size_t StackBytes = 1 << 17;
  struct Coroutine {
    /// What the thread waits on, or null once it has exited.
    const unsigned *Word = nullptr;
    unsigned Value;
    std::unique_ptr<char[]> Stack;
    ucontext_t Context;

    bool isReady() const { return Word && *Word != Value; }
  };

  static void enter();
  static void runAll(const std::vector<Action> &Actions) {
    for (const Action &Next : Actions)
      Next();
  }

  void launch(Action Kernel) {
    Body = std::move(Kernel);
    runAll(OnLaunch);
    for (unsigned I = 0; I < Ctas * CtaThreads; ++I) {
      Coroutine &T = Threads[I / CtaThreads * Cta + I % CtaThreads];
      T.Word = &Ctas, T.Value = 0;
      if (!T.Stack)
        T.Stack.reset(new char[StackBytes]);
      getcontext(&T.Context);
      T.Context.uc_stack.ss_sp = T.Stack.get();
      T.Context.uc_stack.ss_size = StackBytes;
      T.Context.uc_link = &Main;
      makecontext(&T.Context, enter, 0);
    }
  }

  bool isReady(unsigned First) const {
    return First % Cta < CtaThreads &&
           std::any_of(
               Threads + First, Threads + First + Warp,
               [](const Coroutine &T) { return T.isReady(); });
  }

  void runWarp(unsigned First) {
    Current = First;
    runAll(OnTurn);
    for (unsigned I = 0, Shuffle = pick(Warp); I < Warp; ++I)
      if (Current = First + (I ^ Shuffle); Threads[Current].isReady())
        swapcontext(&Main, &Threads[Current].Context);
  }

  void runEvent() {
    std::swap(Events[pick(Events.size())], Events.back());
    const Action Event = std::move(Events.back());
    Events.pop_back();
    Event();
  }

  ucontext_t Main;
  Action Body;
  Coroutine Threads[Cluster];
  std::vector<Action> Events;
};

inline Scheduler Gpu;

inline void Scheduler::enter() {
  Gpu.Body();
  Gpu.Threads[Current].Word = nullptr;
  runAll(Gpu.OnExit);
}

/// A new T for each thread, warp, CTA or cluster. If T has a finish(), that is
/// called when the last of its threads exits.
template <Scope Size, typename T> class Per {
public:
  Per() {
    Gpu.OnLaunch.push_back([this] { All = std::vector<T>(Cluster / Size); });
    if constexpr (requires(T State) { State.finish(); })
      Gpu.OnExit.push_back([this] {
        if (Gpu.hasExited(Size, Current / Size))
          (**this).finish();
      });
  }

  T &operator[](unsigned Index) { return All[Index]; }
  /// That of the running thread.
  T &operator*() { return All[Current / Size]; }
  T *operator->() { return &**this; }

private:
  std::vector<T> All;
};

} // namespace model

#endif
