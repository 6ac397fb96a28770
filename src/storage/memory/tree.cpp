#include "storage/memory/tree.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <boost/endian/conversion.hpp>
#include <iterator>
#include <utility>

#include "base/relay.h"

namespace sandglass {
namespace {

constexpr std::size_t kSlots = 32;

// A key's first eight bytes as a number. It settles most comparisons without a look at the row.
std::uint64_t head_of(std::string_view key) {
  std::array<unsigned char, sizeof(std::uint64_t)> bytes{};
  std::ranges::copy(key.substr(0, bytes.size()), bytes.begin());
  return boost::endian::load_big_u64(bytes.data());
}

}  // namespace

// In a leaf, a row and its nested tree. Elsewhere, a child and a key that is above every key to its
// left and above none in it. The first child's key counts for nothing.
struct Tree::Slot {
  std::uint64_t head = 0;
  Row row;
  Tree below;

  int compare(std::uint64_t key_head, std::string_view key) const {
    if (head != key_head) return head < key_head ? -1 : 1;
    return row.key().compare(key);
  }
};

// It is never empty. Nodes are not merged as they thin out: each goes with its last slot.
struct Tree::Node {
  std::atomic<std::uint32_t> owners = 0;
  bool is_leaf = true;
  boost::container::static_vector<Slot, kSlots> slots;

  // In a leaf, the first slot at or after `key`.
  std::size_t first_from(std::string_view key) const {
    const auto is_before = [&, head = head_of(key)](const Slot& slot) {
      return slot.compare(head, key) < 0;
    };
    return std::partition_point(slots.begin(), slots.end(), is_before) - slots.begin();
  }

  // The first slot after `key`, from the slot `start` on.
  std::size_t first_after(std::string_view key, std::size_t start = 0) const {
    const auto is_not_after = [&, head = head_of(key)](const Slot& slot) {
      return slot.compare(head, key) <= 0;
    };
    return std::partition_point(slots.nth(start), slots.end(), is_not_after) - slots.begin();
  }

  std::size_t child_for(std::string_view key) const { return first_after(key, 1) - 1; }
  const Node* child(std::size_t slot) const { return slots[slot].below.root_.get(); }
  bool is_full() const { return slots.size() == kSlots; }

  // Moves its later slots to a new node, and gives that as a slot for the parent. Keys that come in
  // order, as a log's do, leave the nodes behind them nearly full.
  Slot split(std::string_view coming) {
    const auto cut = slots.nth(first_after(coming, 1) == kSlots ? kSlots - 1 : kSlots / 2);
    // The parent must not keep a value alive.
    Slot right{cut->head, Row{cut->row.key(), {}}};
    right.below.root_ = new Node{.is_leaf = is_leaf};
    right.below.root_->slots.assign(std::move_iterator{cut}, std::move_iterator{slots.end()});
    slots.erase(cut, slots.end());
    return right;
  }
};

void intrusive_ptr_add_ref(Tree::Node* node) { ++node->owners; }

void intrusive_ptr_release(Tree::Node* node) {
  if (--node->owners > 0) return;
  step_aside_if_long();
  delete node;
}

const Tree::Slot* Tree::slot_of(std::string_view key) const {
  const Node* node = root_.get();
  if (node == nullptr) return nullptr;
  while (!node->is_leaf) node = node->child(node->child_for(key));
  const std::size_t at = node->first_from(key);
  const bool is_there = at < node->slots.size() && node->slots[at].compare(head_of(key), key) == 0;
  return is_there ? &node->slots[at] : nullptr;
}

const Row* Tree::find(std::string_view key) const {
  const Slot* slot = slot_of(key);
  return slot != nullptr ? &slot->row : nullptr;
}

const Tree& Tree::nested(std::string_view key) const {
  static const Tree nothing;
  const Slot* slot = slot_of(key);
  return slot != nullptr ? slot->below : nothing;
}

Tree::Node& Tree::own() {
  if (root_ == nullptr) root_ = new Node;
  if (root_->owners > 1) root_ = new Node{.is_leaf = root_->is_leaf, .slots = root_->slots};
  return *root_;
}

// A new slot has no row yet. Full nodes are split on the way down, so that each parent has room.
Tree::Slot& Tree::make_slot(std::string_view key) {
  if (own().is_full()) {
    Tree old = std::exchange(*this, {});
    own().is_leaf = false;
    root_->slots.push_back({.below = std::move(old)});
  }
  Node* node = root_.get();
  while (!node->is_leaf) {
    std::size_t at = node->child_for(key);
    if (Node& child = node->slots[at].below.own(); child.is_full()) {
      node->slots.insert(node->slots.nth(at + 1), child.split(key));
      at = node->child_for(key);
    }
    node = node->slots[at].below.root_.get();
  }
  const auto slot = node->slots.nth(node->first_from(key));
  const std::uint64_t head = head_of(key);
  if (slot != node->slots.end() && slot->compare(head, key) == 0) return *slot;
  return *node->slots.insert(slot, Slot{head});
}

void Tree::put(Row row) {
  Slot& slot = make_slot(row.key());
  slot.row = std::move(row);
}

Tree& Tree::edit_nested(std::string_view key) {
  Slot& slot = make_slot(key);
  if (!slot.row) slot.row = Row{key, {}};
  return slot.below;
}

void Tree::erase(std::string_view first, std::string_view last) {
  if (empty() || last < first) return;
  erase_below(first, last);
  while (!empty() && !root_->is_leaf && root_->slots.size() == 1) {
    *this = Tree{root_->slots.front().below};
  }
}

void Tree::erase_below(std::string_view first, std::string_view last) {
  Node& node = own();
  auto& slots = node.slots;
  if (node.is_leaf) {
    slots.erase(slots.nth(node.first_from(first)), slots.nth(node.first_after(last)));
  } else {
    const auto left = slots.nth(node.child_for(first));
    const auto right = slots.nth(node.child_for(last));
    left->below.erase_below(first, last);
    if (right != left) right->below.erase_below(first, last);
    const auto from = left->below.empty() ? left : left + 1;
    const auto until = right->below.empty() ? right + 1 : right;
    if (from < until) slots.erase(from, until);
  }
  if (slots.empty()) root_.reset();
}

// It ends in a leaf, though perhaps just past its last slot.
void Tree::Walk::descend_to(std::string_view key) {
  depth_ = 0;
  const Node* node = root_;
  for (; !node->is_leaf; node = node->child(path_[depth_++].slot)) {
    path_.at(depth_) = {node, node->child_for(key)};
  }
  path_.at(depth_++) = {node, node->first_from(key)};
}

const Row* Tree::Walk::descend_edge(const Node* node, bool to_last) {
  while (true) {
    const std::size_t slot = to_last ? node->slots.size() - 1 : 0;
    path_.at(depth_++) = {node, slot};
    if (node->is_leaf) return &node->slots[slot].row;
    node = node->child(slot);
  }
}

const Row* Tree::Walk::seek(std::string_view key) {
  if (root_ == nullptr) return nullptr;
  descend_to(key);
  const auto& [leaf, slot] = path_[depth_ - 1];
  return slot < leaf->slots.size() ? &leaf->slots[slot].row : next();
}

const Row* Tree::Walk::seek_before(std::string_view key) {
  if (root_ == nullptr) return nullptr;
  descend_to(key);
  return previous();
}

const Row* Tree::Walk::last() {
  depth_ = 0;
  return root_ != nullptr ? descend_edge(root_, true) : nullptr;
}

const Row* Tree::Walk::next() {
  for (; depth_ > 0; --depth_) {
    auto& [node, slot] = path_[depth_ - 1];
    if (++slot >= node->slots.size()) continue;
    if (!node->is_leaf) return descend_edge(node->child(slot), false);
    if (slot + 1 < node->slots.size()) __builtin_prefetch(node->slots[slot + 1].row.address());
    return &node->slots[slot].row;
  }
  return nullptr;
}

const Row* Tree::Walk::previous() {
  for (; depth_ > 0; --depth_) {
    auto& [node, slot] = path_[depth_ - 1];
    if (slot-- == 0) continue;
    return node->is_leaf ? &node->slots[slot].row : descend_edge(node->child(slot), true);
  }
  return nullptr;
}

}  // namespace sandglass
