#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace efield {

/// A sequence whose copies share storage in chunks, so that copying a large scene and changing one charge
/// costs little. Chunks are never changed once shared, so copies may live on different threads.
template <class T>
class SharedVector {
 public:
  using Chunk = std::vector<T>;
  static constexpr std::size_t kChunk = 512;

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const SharedVector* owner, std::size_t index) : owner_(owner), index_(index) {}
    const T& operator*() const { return (*owner_)[index_]; }
    const T* operator->() const { return &**this; }
    Iterator& operator++() { return ++index_, *this; }
    Iterator operator++(int) { return {owner_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const SharedVector* owner_ = nullptr;
    std::size_t index_ = 0;
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size_}; }
  const T& operator[](std::size_t i) const { return (*chunks_[i / kChunk])[i % kChunk]; }

  /// All chunks but the last are full. Two vectors that share a chunk have the same values there.
  [[nodiscard]] std::size_t chunk_count() const { return chunks_.size(); }
  [[nodiscard]] const Chunk& chunk(std::size_t index) const { return *chunks_[index]; }
  [[nodiscard]] bool shares_chunk(const SharedVector& other, std::size_t index) const {
    return index < other.chunks_.size() && chunks_[index] == other.chunks_[index];
  }

  /// The reference is good until this vector is next copied or changed.
  T& edit(std::size_t i) { return own(i / kChunk)[i % kChunk]; }

  void push_back(T value) {
    if (size_ % kChunk == 0) chunks_.push_back(std::make_shared<Chunk>());
    own(size_++ / kChunk).push_back(std::move(value));
  }

  template <class Predicate>
  void erase_if(Predicate unwanted) {
    SharedVector kept;
    for (const auto& chunk : chunks_) {
      if (kept.size_ % kChunk == 0 && std::ranges::none_of(*chunk, unwanted)) {
        kept.chunks_.push_back(chunk);
        kept.size_ += chunk->size();
        continue;
      }
      for (const T& value : *chunk) {
        if (!unwanted(value)) kept.push_back(value);
      }
    }
    *this = std::move(kept);
  }

  /// Roughly the bytes that this vector holds and `other` does not.
  [[nodiscard]] std::size_t bytes_beyond(const SharedVector& other) const {
    std::size_t bytes = chunks_.size() * sizeof(chunks_[0]);
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (!shares_chunk(other, i)) bytes += chunks_[i]->size() * sizeof(T);
    }
    return bytes;
  }

  bool operator==(const SharedVector& other) const {
    if (size_ != other.size_) return false;
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (chunks_[i] != other.chunks_[i] && *chunks_[i] != *other.chunks_[i]) return false;
    }
    return true;
  }

 private:
  Chunk& own(std::size_t chunk) {
    if (chunks_[chunk].use_count() > 1) chunks_[chunk] = std::make_shared<Chunk>(*chunks_[chunk]);
    return *chunks_[chunk];
  }

  std::vector<std::shared_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace efield
