#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_view.h"
#include "lifecycle/seed_table.h"

// Makes a seed's tables from the API's terms, by the API's own rules. Each function throws
// DynamoDB's errors.
namespace sandglass::inputs {

// `request` is CreateTable's. A member that the API would ignore is refused, since it hides a
// typing mistake. `region` and `account` are for the ARN of a KMS key.
SeedDefinition read_new_table(JsonView request, std::string_view region, std::string_view account);

// `json` has a TimeToLiveSpecification, or is saved DescribeTimeToLive output.
void read_ttl(JsonView json, SeedTable& table);
void enable_ttl(std::string_view attribute, TableDefinition& table);

// Makes `table` global. `replicas` have their regions, and are at least two.
void replicate(SeedTable& table, std::vector<SeedDefinition> replicas, bool strong,
               const std::string& witness);

}  // namespace sandglass::inputs
