#include "ui/editor/history.hpp"

namespace efield {

void History::record(Change change) {
  constexpr std::size_t kBudget = std::size_t{256} << 20;
  redo_.clear();
  undo_.push_back(std::move(change));
  std::size_t bytes = 0;
  for (const Change& kept : undo_) bytes += sizeof(Change) + kept.bytes;
  while (bytes > kBudget && undo_.size() > 1) {
    bytes -= sizeof(Change) + undo_.front().bytes;
    undo_.pop_front();
  }
}

Change& History::transfer(std::deque<Change>& from, std::deque<Change>& to) {
  to.push_back(std::move(from.back()));
  from.pop_back();
  return to.back();
}

}  // namespace efield
