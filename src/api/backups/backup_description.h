#pragma once

#include <string>
#include <string_view>

#include "api/request/context.h"
#include "backup/backups.h"

namespace sandglass::api {

std::string backup_arn(const Context& context, const backup::Backup& backup);
std::string_view backup_status(const Context& context, const backup::Backup& backup);

// These two write members of the open object.
void write_backup_details(const Context& context, const backup::Backup& backup,
                          std::string_view status, JsonWriter& out);
void write_source_identity(const Context& context, const TableDefinition& source, JsonWriter& out);

// Writes the member BackupDescription.
void write_backup_description(const Context& context, const backup::Backup& backup,
                              std::string_view status, JsonWriter& out);

}  // namespace sandglass::api
