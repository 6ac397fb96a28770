#include <algorithm>
#include <iterator>
#include <span>

#include "expr/evaluate.h"
#include "model/error.h"
#include "model/item_size.h"

namespace sandglass::expr {
namespace {

// What one action leaves at its path: a value, or nothing.
struct Edit {
  const Path* path;
  std::optional<Value> value;
};

void require_type(const Value& value, ValueType type) {
  if (value.type() == type) return;
  throw validation_error("An operand in the update expression has an incorrect data type");
}

std::vector<Value> joined(const Value& first, const Value& second) {
  std::vector<Value> elements = first.elements();
  elements.insert(elements.end(), second.elements().begin(), second.elements().end());
  return elements;
}

// An expression can copy one large value hundreds of times: this stops it once it cannot fit.
class Copier {
 public:
  Value copy(const Value& value) {
    bytes_ += size_of(value);
    // Joined lists and sums are a little smaller than their parts.
    if (bytes_ > 2 * kMaxItemSize) throw update_too_large();
    return value;
  }

 private:
  std::size_t bytes_ = 0;
};

Value evaluate(const Operand& operand, const Item& item, Copier& copier) {
  using enum Operand::Kind;
  if (operand.kind == Constant) return copier.copy(operand.constant);
  if (operand.kind == Attribute) {
    if (const Value* value = resolve(operand.path, item)) return copier.copy(*value);
    throw validation_error(
        "The provided expression refers to an attribute that does not exist in the item");
  }
  if (operand.kind == IfNotExists) {
    const Value* value = resolve(operand.arguments[0].path, item);
    return value != nullptr ? copier.copy(*value) : evaluate(operand.arguments[1], item, copier);
  }
  Value left = evaluate(operand.arguments[0], item, copier);
  Value right = evaluate(operand.arguments[1], item, copier);
  const ValueType type = operand.kind == ListAppend ? ValueType::List : ValueType::Number;
  require_type(left, type);
  require_type(right, type);
  if (operand.kind == ListAppend) {
    std::ranges::move(right.list(), std::back_inserter(left.list()));
    return left;
  }
  return Value::of_number(operand.kind == Plus ? left.number() + right.number()
                                               : left.number() - right.number());
}

bool sorts_before(const Value& a, const Value& b) { return compare(a, b) < 0; }

Value added(const Value* current, const Value& operand) {
  if (current == nullptr) return operand;
  require_type(*current, operand.type());
  if (operand.type() == ValueType::Number) {
    return Value::of_number(current->number() + operand.number());
  }
  // Only the legacy ADD takes a list.
  if (operand.type() == ValueType::List) return Value::of_list(joined(*current, operand));
  std::vector<Value> members;
  members.reserve(current->elements().size() + operand.elements().size());
  std::ranges::set_union(current->elements(), operand.elements(), std::back_inserter(members),
                         sorts_before);
  return Value::of_set(operand.type(), std::move(members));
}

std::optional<Value> without(const Value* current, const Value& operand) {
  if (current == nullptr) return std::nullopt;
  require_type(*current, operand.type());
  std::vector<Value> kept;
  kept.reserve(current->elements().size());
  std::ranges::set_difference(current->elements(), operand.elements(), std::back_inserter(kept),
                              sorts_before);
  if (kept.empty()) return std::nullopt;
  return Value::of_set(operand.type(), std::move(kept));
}

std::optional<Value> outcome_of(const UpdateAction& action, const Item& item, Copier& copier) {
  switch (action.kind) {
    case UpdateAction::Kind::Set: return evaluate(action.operand, item, copier);
    case UpdateAction::Kind::Add: return added(resolve(action.path, item), action.operand.constant);
    case UpdateAction::Kind::Delete:
      return without(resolve(action.path, item), action.operand.constant);
    default: return std::nullopt;
  }
}

void require_parent(const Path& path, const Item& item) {
  if (path.size() == 1) return;
  const Value* parent = resolve({path.begin(), path.end() - 1}, item);
  if (parent == nullptr ||
      parent->type() != (path.back().index ? ValueType::List : ValueType::Map)) {
    throw validation_error(
        "The document path provided in the update expression is invalid for update");
  }
}

// `path` has a parent, and at least two steps.
Value& parent_of(const Path& path, Item& item) {
  Value* value = item.find(path.front().name);
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    value = path[i].index ? &value->list()[*path[i].index] : value->map().find(path[i].name);
  }
  return *value;
}

// In one pass: AttributeUpdates can name so many that inserting each in turn would be quadratic.
Item with_attributes_replaced(const Item& item, std::span<Edit> edits) {
  const auto name_of = [](const Edit& edit) -> const std::string& {
    return edit.path->front().name;
  };
  std::ranges::sort(edits, {}, name_of);
  std::vector<Attribute> attributes;
  attributes.reserve(item.size() + edits.size());
  const Attribute* old = item.begin();
  for (Edit& edit : edits) {
    for (; old != item.end() && old->name <= name_of(edit); ++old) {
      if (old->name != name_of(edit)) attributes.push_back(*old);
    }
    if (edit.value) attributes.push_back({name_of(edit), std::move(*edit.value)});
  }
  attributes.insert(attributes.end(), old, item.end());
  return Item{std::move(attributes)};
}

// The edit's path has at least two steps.
void carry_out(Edit& edit, Item& item) {
  const PathStep& last = edit.path->back();
  if (!last.index) {
    Item& map = parent_of(*edit.path, item).map();
    if (edit.value) {
      map.set(last.name, std::move(*edit.value));
    } else {
      map.erase(last.name);
    }
    return;
  }
  std::vector<Value>& list = parent_of(*edit.path, item).list();
  if (!edit.value) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(*last.index));
  } else if (*last.index < list.size()) {
    list[*last.index] = std::move(*edit.value);
  } else {
    list.push_back(std::move(*edit.value));
  }
}

// Positions mean the list as it was: so writes go first, in ascending order, and then removals,
// from the back.
bool goes_before(const Edit& a, const Edit& b) {
  if (a.value.has_value() != b.value.has_value()) return a.value.has_value();
  const auto ascending = [](const Path& x, const Path& y) {
    return std::ranges::lexicographical_compare(x, y, [](const PathStep& p, const PathStep& q) {
      return p.name != q.name ? p.name < q.name : p.index < q.index;
    });
  };
  return a.value ? ascending(*a.path, *b.path) : ascending(*b.path, *a.path);
}

}  // namespace

Item apply(const Update& update, const Item& item) {
  std::vector<Edit> edits;
  Copier copier;
  std::size_t written = 0;
  for (const UpdateAction& action : update) {
    std::optional<Value> outcome = outcome_of(action, item, copier);
    require_parent(action.path, item);
    written += outcome ? size_of(*outcome) : 0;
    if (written > kMaxItemSize) throw update_too_large();
    if (outcome || resolve(action.path, item) != nullptr) {
      edits.push_back({&action.path, std::move(outcome)});
    }
  }
  const auto nested =
      std::ranges::partition(edits, [](const Edit& edit) { return edit.path->size() == 1; });
  Item updated = with_attributes_replaced(item, {edits.begin(), nested.begin()});
  std::ranges::sort(nested, goes_before);
  for (Edit& edit : nested) carry_out(edit, updated);
  return updated;
}

}  // namespace sandglass::expr
