#include "model/item.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/ensure.h"

namespace sandglass {
namespace {

constexpr std::array<std::string_view, 10> kTags{"S", "N", "B",  "BOOL", "NULL",
                                                 "L", "M", "SS", "NS",   "BS"};

auto position_of(auto& attributes, std::string_view name) {
  return std::lower_bound(
      attributes.begin(), attributes.end(), name,
      [](const Attribute& attribute, std::string_view wanted) { return attribute.name < wanted; });
}

bool out_of_order(const Attribute& a, const Attribute& b) { return a.name >= b.name; }

}  // namespace

std::string_view type_tag(ValueType type) { return kTags.at(static_cast<std::size_t>(type)); }

std::optional<ValueType> type_from_tag(std::string_view tag) {
  const auto* found = std::ranges::find(kTags, tag);
  if (found == kTags.end()) return std::nullopt;
  return static_cast<ValueType>(found - kTags.begin());
}

ValueType member_type(ValueType set_type) {
  ensure(is_set(set_type), "the type is a set");
  return static_cast<ValueType>(static_cast<int>(set_type) -
                                static_cast<int>(ValueType::StringSet));
}

Item::Item() = default;
Item::Item(const Item&) = default;
Item::Item(Item&&) noexcept = default;
Item& Item::operator=(const Item&) = default;
Item& Item::operator=(Item&&) noexcept = default;
Item::~Item() = default;

Item::Item(std::vector<Attribute> attributes) {
  if (std::ranges::adjacent_find(attributes, out_of_order) == attributes.end()) {
    attributes_ = std::move(attributes);
    return;
  }
  // Attributes are large to move, so sort pointers. Among equal names the last comes first.
  std::vector<Attribute*> order;
  order.reserve(attributes.size());
  for (Attribute& attribute : attributes) order.push_back(&attribute);
  std::ranges::sort(order, [](const Attribute* a, const Attribute* b) {
    const int by_name = a->name.compare(b->name);
    return by_name != 0 ? by_name < 0 : a > b;
  });
  attributes_.reserve(order.size());
  for (Attribute* attribute : order) {
    if (attributes_.empty() || attributes_.back().name != attribute->name) {
      attributes_.push_back(std::move(*attribute));
    }
  }
}

const Value* Item::find(std::string_view name) const {
  const auto at = position_of(attributes_, name);
  return at != attributes_.end() && at->name == name ? &at->value : nullptr;
}

Value* Item::find(std::string_view name) {
  const auto at = position_of(attributes_, name);
  return at != attributes_.end() && at->name == name ? &at->value : nullptr;
}

const Value& Item::at(std::string_view name) const {
  const Value* value = find(name);
  ensure(value != nullptr, "the item has the attribute");
  return *value;
}

Value& Item::set(std::string_view name, Value value) {
  const auto at = position_of(attributes_, name);
  if (at != attributes_.end() && at->name == name) return at->value = std::move(value);
  return attributes_.insert(at, {std::string{name}, std::move(value)})->value;
}

void Item::erase(std::string_view name) {
  const auto at = position_of(attributes_, name);
  if (at != attributes_.end() && at->name == name) attributes_.erase(at);
}

bool Item::empty() const { return attributes_.empty(); }
std::size_t Item::size() const { return attributes_.size(); }
const Attribute* Item::begin() const { return attributes_.data(); }
const Attribute* Item::end() const { return attributes_.data() + attributes_.size(); }

bool Item::operator==(const Item& other) const {
  return std::ranges::equal(*this, other, [](const Attribute& a, const Attribute& b) {
    return a.name == b.name && a.value == b.value;
  });
}

Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value::Value(ValueType type, Content content) : content_{std::move(content)}, type_{type} {}

Value Value::of_string(std::string text) { return {ValueType::String, std::move(text)}; }
Value Value::of_number(Number number) { return {ValueType::Number, std::move(number)}; }
Value Value::of_binary(std::string bytes) { return {ValueType::Binary, std::move(bytes)}; }
Value Value::of_bool(bool flag) { return {ValueType::Bool, flag}; }
Value Value::of_list(std::vector<Value> elements) { return {ValueType::List, std::move(elements)}; }
Value Value::of_map(Item attributes) { return {ValueType::Map, std::move(attributes)}; }

Value Value::of_set(ValueType set_type, std::vector<Value> members) {
  const auto before = [](const Value& a, const Value& b) { return compare(a, b) < 0; };
  // A set that was stored, or made from others, is in order already.
  if (std::ranges::adjacent_find(members, std::not_fn(before)) != members.end()) {
    std::ranges::sort(members, before);
    members.erase(std::unique(members.begin(), members.end()), members.end());
  }
  return {set_type, std::move(members)};
}

const std::string& Value::bytes() const { return std::get<std::string>(content_); }
const Number& Value::number() const { return std::get<Number>(content_); }
bool Value::flag() const { return std::get<bool>(content_); }
const std::vector<Value>& Value::elements() const { return std::get<std::vector<Value>>(content_); }
const Item& Value::map() const { return std::get<Item>(content_); }
Item& Value::map() { return std::get<Item>(content_); }

std::vector<Value>& Value::list() {
  ensure(type_ == ValueType::List, "the value is a list");
  return std::get<std::vector<Value>>(content_);
}

bool Value::operator==(const Value& other) const {
  return type_ == other.type_ && content_ == other.content_;
}

std::partial_ordering compare(const Value& a, const Value& b) {
  if (a.type() != b.type() || !is_scalar(a.type())) return std::partial_ordering::unordered;
  if (a.type() == ValueType::Number) return a.number() <=> b.number();
  return a.bytes() <=> b.bytes();
}

}  // namespace sandglass
