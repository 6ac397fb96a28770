#include "core/execute/search.h"

#include <algorithm>
#include <map>

#include "core/execute/reading.h"
#include "expr/evaluate.h"
#include "model/vector_score.h"

namespace sandglass::core {
namespace {

struct Match {
  double score;
  VectorRows::Entry entry;
};

// The closest first. Of equals, the one that comes first in the index.
std::multimap<double, Match> nearest_of(const std::vector<VectorRows::Entry>& entries,
                                        const VectorDefinition& vector, const Search& search) {
  // Rows lie all over memory, so each is fetched while those before it are scored.
  constexpr std::size_t kFloatsAhead = 1024;
  const std::size_t ahead = 1 + std::min<std::size_t>(kFloatsAhead / vector.dimensions, 15);
  const VectorScorer scorer{vector.distance, search.vector};
  std::multimap<double, Match> nearest;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    step_aside_if_long();
    const VectorRows::Entry& coming = entries[std::min(i + ahead, entries.size() - 1)];
    const double score = scorer.score(entries[i].floats(), coming.near_floats());
    const double rank = vector.distance == Distance::DotProduct ? -score : score;
    if (nearest.size() == search.top_k && rank >= nearest.rbegin()->first) continue;
    if (!search.condition.holds_for(entries[i].search_attributes(vector))) continue;
    nearest.emplace(rank, Match{score, entries[i]});
    if (nearest.size() > search.top_k) nearest.erase(--nearest.end());
  }
  return nearest;
}

}  // namespace

void search_vectors(const Scope& scope, const Entry& entry, EntryResult& result) {
  const Search& search = std::get<Search>(entry.action);
  const IndexDefinition& index = *entry.target.index;
  const VectorDefinition& vector = *index.vector;
  const auto [view, rows] = scope.store().vectors(*entry.target.table, index);
  require_still_there(entry.target);

  const KeyRange range{.partition = search.partition};
  const auto entries = rows.entries(range.partition.empty() ? nullptr : &range);
  const auto nearest = nearest_of(entries, vector, search);
  for (const auto& [rank, match] : nearest) {
    Item found = view.entry_at(entry.target.table->id(), index.id, match.entry.place());
    // The vector itself is shown only to a projection that names it.
    if (!search.projection) found.erase(vector.attribute);
    result.rows.add(search.projection ? expr::project(*search.projection, found) : found);
    result.scores.push_back(match.score);
  }
  result.items_read = entries.size();
  result.ran = true;
  result.items_returned = nearest.size();
  result.cost.push_back(
      search_charge(index, result.items_read * search.vector.size() * sizeof(float)));
}

}  // namespace sandglass::core
