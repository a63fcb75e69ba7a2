// Asynchronous work that completes in groups. It ends as late as it may: only
// when something waits for it.

#ifndef NVPTX_ASYNC_TEST_MODEL_GROUPS_H
#define NVPTX_ASYNC_TEST_MODEL_GROUPS_H

#include "threads.h"

namespace model {

class Groups {
public:
  /// Adds work to the open group. \p End runs when it completes.
  void add(Action End) { Open.push_back(std::move(End)); }

  /// Returns how many groups there have been.
  unsigned commit() {
    Committed.push_back(std::exchange(Open, {}));
    return Completed + Committed.size();
  }

  /// Completes the first \p Count of all groups.
  void complete(unsigned Count) {
    for (; Completed < Count; ++Completed, Committed.pop_front())
      for (const Action &End : Committed.front())
        End();
  }

  /// Completes all but the latest \p Left.
  void completeAllBut(unsigned Left) {
    if (Committed.size() > Left)
      complete(Completed + Committed.size() - Left);
  }

  void finish() const {
    const auto IsEmpty = [](const auto &Group) { return Group.empty(); };
    require(Open.empty() && std::ranges::all_of(Committed, IsEmpty),
            "a thread exits with work in flight");
  }

private:
  std::vector<Action> Open;
  std::deque<std::vector<Action>> Committed;
  unsigned Completed = 0;
};

} // namespace model

#endif
