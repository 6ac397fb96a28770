#pragma once

#include <array>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstddef>
#include <string_view>

#include "storage/row.h"

namespace sandglass {

// Rows in the order of their keys, as a B+ tree. A copy takes no time: the two share their nodes,
// and a change copies only the shared nodes on its path. So one thread may change a tree while
// others read copies of it.
//
// A key may also have a whole tree nested under it.
class Tree {
  struct Node;
  struct Slot;

 public:
  // Walks a tree, which must neither change nor end meanwhile. A move gives the row that it has
  // come to, or null.
  class Walk {
   public:
    explicit Walk(const Tree& tree) : root_{tree.root_.get()} {}

    // To the first key at or after `key`.
    const Row* seek(std::string_view key);
    // To the last key before `key`.
    const Row* seek_before(std::string_view key);
    const Row* last();
    // These two are only for a walk that is at a row.
    const Row* next();
    const Row* previous();

   private:
    struct Level {
      const Node* node;
      std::size_t slot;
    };
    // A tree this deep would have had more rows than memory holds.
    static constexpr std::size_t kMaxDepth = 16;

    void descend_to(std::string_view key);
    const Row* descend_edge(const Node* node, bool to_last);

    const Node* root_;
    std::array<Level, kMaxDepth> path_{};
    std::size_t depth_ = 0;
  };

  bool empty() const { return root_ == nullptr; }
  // Null if there is no such key. It is good until the tree changes.
  const Row* find(std::string_view key) const;
  void put(Row row);
  // Both ends are erased too.
  void erase(std::string_view first, std::string_view last);

  // The tree under `key`, which is empty if there is no such key.
  const Tree& nested(std::string_view key) const;
  // The same, to change. It adds the key, and is good until this tree changes.
  Tree& edit_nested(std::string_view key);

 private:
  friend void intrusive_ptr_add_ref(Node* node);
  friend void intrusive_ptr_release(Node* node);

  const Slot* slot_of(std::string_view key) const;
  Slot& make_slot(std::string_view key);
  Node& own();
  void erase_below(std::string_view first, std::string_view last);

  boost::intrusive_ptr<Node> root_;
};

}  // namespace sandglass
