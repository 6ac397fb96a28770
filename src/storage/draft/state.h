#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "storage/commit_terms.h"
#include "storage/engine.h"
#include "storage/item_change.h"
#include "storage/stored_item.h"
#include "storage/table.h"

namespace sandglass {

// All that a commit has read from and done to one table. Only storage/ sees it: the views of a
// draft change it, draft/staging.h turns it into keys to write, and `publish` makes it visible.
struct DraftState {
  // One item that the commit has looked at.
  struct Slot {
    std::optional<StoredItem> before;
    std::optional<Item> after;
    std::optional<Stamp> stamp;
    // Empty means the commit's time.
    std::optional<Time> written_at;
    std::optional<LastWrite> tombstone;
    // The key of an item that a replica deletes.
    std::optional<Item> key;
    bool written = false;
    // Whether the write was made in another replica.
    bool replicated = false;

    const Item* original() const { return before ? &before->item : nullptr; }
    const Item* result() const { return after ? &*after : nullptr; }
  };
  // The slots by their items' places.
  using Slots = std::map<std::string, Slot, std::less<>>;

  // What the store must do once a draft is published.
  struct Effects {
    bool catalog_changed = false;
    bool wake_jobs = false;
    // As storage/table_news.h has it.
    bool is_news = false;
    std::optional<Time> earlier_expiry;
  };

  // The caller holds the table's commit lock for as long as this lasts.
  DraftState(const Engine& its_engine, TableRef its_table, CommitTerms its_terms, bool created);
  DraftState(const DraftState&) = delete;
  DraftState& operator=(const DraftState&) = delete;
  ~DraftState();

  const TableDefinition& definition() const { return altered ? *altered : *committed; }
  TableDefinition& alter();

  // These read the item if the commit has not yet. They throw a CatalogConflict if the table has
  // been dropped.
  Slots::iterator slot_at(std::string place);
  Slots::iterator slot_of(const Item& key);
  // Gives the slot its new content, where empty deletes the item.
  ItemChange put(Slots::iterator slot, std::optional<Item> item);
  ItemChange erase(Slots::iterator slot, const Item& key);

  bool changes_anything() const;
  bool becomes_listed() const;
  // Whether the table is dropped and unheld, so that nothing of it remains.
  bool vanishes() const;
  // Hands the new definition and totals to the Table. Call it once the commit is written.
  Effects publish();

  const Engine& engine;
  TableRef table;
  CommitTerms terms;
  bool is_new;
  DefinitionRef committed;
  std::optional<TableDefinition> altered;
  TableProgress progress;
  VectorIndexes vectors;

  // Spaces of another table, each with the space of this one that is to share it.
  std::vector<std::pair<std::string, std::string>> shares;
  Slots slots;
  std::vector<Slots::iterator> write_order;
  // Keys of expiry entries and tombstones that no longer mean anything.
  std::vector<std::string> stale_keys;
  bool backfill_wanted = false;
  bool holds_changed = false;
  bool left_as_seeded = false;
  std::string expiry_floor;
  std::optional<Time> expiry_due;
};

}  // namespace sandglass
