#pragma once

#include "storage/table_draft.h"

namespace sandglass {

// A draft of an empty table that is to start with another's data, at a cost that does not depend on
// how much that is. The commit neither reads nor writes the table's items.
//
// The source has the same key schema, and is taken as it was before the commit. Either the commit
// has it locked, or it never changes.
class SharingDraft : DraftView {
 public:
  using DraftView::DraftView;

  // Shares the items, with their times and stamps. It also shares their entries in the indexes and
  // the expiry index, where the source has the like, and leaves the rest to BackfillJob.
  void share_items(const Table& source);
  // Shares a seed's change records, as made now. The table's log has never had a record.
  void share_seeded_log(const Table& source);
};

// Whether `source` has the entries for each of `table`'s indexes.
bool has_indexes_for(const TableDefinition& source, const TableDefinition& table);

}  // namespace sandglass
