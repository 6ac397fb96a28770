#include "backup/record_codec.h"

#include "backup/backups.h"
#include "backup/transfers/transfer.h"
#include "storage/stored_json.h"

// Members' names are part of the storage format.
namespace sandglass {
SANDGLASS_STORED(Totals, items, bytes)
}  // namespace sandglass

namespace sandglass::backup {

SANDGLASS_STORED(Backup, id, name, created_at, expires_at, source, totals, items)
SANDGLASS_STORED(Ending, outcome, code, message)
SANDGLASS_STORED(Location, bucket, prefix)
SANDGLASS_STORED(ExportFacts, arn, table_arn, table_id, bucket, prefix, sse_algorithm, sse_key,
                 started_at, time, from, old_images, ion)
SANDGLASS_STORED(ExportPlan, facts, filter, first_change, end_change, scratch)
SANDGLASS_STORED(InputFormat, compression, csv, ion, delimiter, header)
SANDGLASS_STORED(InputPlan, location, format, key, records)
SANDGLASS_STORED(BulkPlan, output, reports_errors, reports_conditions, units_per_second,
                 table_bytes, local_bytes, global_bytes, vector_bytes)
SANDGLASS_STORED(TransferCounts, items, failed, bytes, total_bytes)
SANDGLASS_STORED(Transfer, kind, id, arn, region, request, token, table, table_name, table_uuid,
                 started_at, due, ended_at, ending, counts, first_fault, export_plan, input, bulk)

std::string encode_backup(const Backup& backup) { return to_stored_json(backup); }
Backup decode_backup(std::string_view text) { return from_stored_json<Backup>(text); }
std::string encode_transfer(const Transfer& transfer) { return to_stored_json(transfer); }
std::string encode_token(std::string_view token) { return to_stored_json(std::string{token}); }
Transfer decode_transfer(std::string_view text) { return from_stored_json<Transfer>(text); }

}  // namespace sandglass::backup
