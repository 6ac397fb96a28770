#include "core/execute/search.h"

#include <map>

#include "core/execute/reading.h"
#include "expr/evaluate.h"
#include "model/vector_score.h"

namespace sandglass::core {
namespace {

struct Match {
  double score;
  std::string_view place;
};

}  // namespace

void search_vectors(const Scope& scope, const Entry& entry, EntryResult& result) {
  const Search& search = std::get<Search>(entry.action);
  const IndexDefinition& index = *entry.target.index;
  const VectorDefinition& vector = *index.vector;
  const auto [view, rows] = scope.store().vectors(*entry.target.table, index);
  require_still_there(entry.target);

  const KeyRange range{.partition = search.partition};
  const VectorScorer scorer{vector.distance, search.vector};
  // The closest first. Of equals, the one that comes first in the index.
  std::multimap<double, Match> nearest;
  rows.read(range.partition.empty() ? nullptr : &range, [&](const VectorRows::Entry& row) {
    ++result.items_read;
    const double score = scorer.score(row.floats, row.squares);
    const double rank = vector.distance == Distance::DotProduct ? -score : score;
    if (nearest.size() == search.top_k && rank >= nearest.rbegin()->first) return;
    if (!search.condition.holds_for(row.search_attributes())) return;
    nearest.emplace(rank, Match{score, row.place});
    if (nearest.size() > search.top_k) nearest.erase(--nearest.end());
  });

  for (const auto& [rank, match] : nearest) {
    Item found = view.entry_at(entry.target.table->id(), index.id, match.place);
    // The vector itself is shown only to a projection that names it.
    if (!search.projection) found.erase(vector.attribute);
    result.rows.add(search.projection ? expr::project(*search.projection, found) : found);
    result.scores.push_back(match.score);
  }
  result.ran = true;
  result.items_returned = nearest.size();
  result.cost.push_back(
      search_charge(index, result.items_read * search.vector.size() * sizeof(float)));
}

}  // namespace sandglass::core
