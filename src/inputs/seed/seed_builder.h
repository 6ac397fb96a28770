#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "inputs/items/input_files.h"
#include "lifecycle/seed_table.h"

namespace sandglass::inputs {

// Gathers a seed's tables and their items, and checks them against each other. Its calls throw
// InputError.
class SeedBuilder {
 public:
  void add_table(SeedTable table, const std::string& place);
  bool empty() const { return tables_.empty(); }
  // Null if there is none.
  SeedTable* find(const std::string& name);
  // The table of that name, if one is given; else the one that the file or its folder is named for;
  // else the only one.
  SeedTable& table_for(const std::string& name, const Origin& origin);

  // Makes a file last as long as the origins that point to it.
  const InputFile& keep(InputFile file) { return files_.emplace_back(std::move(file)); }
  // `item` fits the table. One with the key of an earlier item replaces it if `may_repeat`.
  void add_item(SeedTable& table, Item item, const Origin& origin, bool may_repeat);
  // Counts text that was read, against the limit on a seed.
  void count_bytes(std::uint64_t bytes, const std::string& place);

  std::vector<SeedTable> finish();

 private:
  struct Gathered {
    SeedTable table;
    // By key: the position among the items, and where it was found.
    std::map<std::string, std::pair<std::size_t, Origin>> found;
    bool has_mentioned_ttl = false;
  };

  std::string listed_names() const;
  SeedTable& named_by_path(const Origin& origin);

  std::map<std::string, Gathered> tables_;
  std::deque<InputFile> files_;
  std::map<const InputFile*, SeedTable*> by_file_;
  std::uint64_t bytes_ = 0;
};

}  // namespace sandglass::inputs
