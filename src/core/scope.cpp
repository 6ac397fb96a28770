#include "core/scope.h"

#include "base/text.h"

namespace sandglass::core {

ApiError table_not_found(std::string_view name) {
  return {ErrorCode::ResourceNotFound,
          concat("Requested resource not found: Table: ", name, " not found")};
}

ApiError client_error(const CatalogConflict& conflict) {
  if (conflict.kind() == CatalogConflict::Kind::TableGone) return resource_not_found();
  return {ErrorCode::ResourceInUse, concat("Table already exists: ", conflict.table())};
}

std::string Scope::arn(std::string_view table, std::string_view kind, std::string_view name) const {
  return arns_.arn(region(), table, kind, name);
}

std::string Scope::arn_in(std::string_view filed_region, std::string_view table,
                          std::string_view kind, std::string_view name) const {
  if (filed_region == stored_region()) return arn(table, kind, name);
  return Arn{filed_region, arns_.account, table, kind, name}.to_string();
}

bool Scope::is_local(const Arn& arn) const {
  if (arn.account != arns_.account) throw ApiError{ErrorCode::AccessDenied, "Access is denied"};
  return arn.region == ArnStyle::kLocalRegion || filed_under(arn.region) == stored_region();
}

std::string_view Scope::table_name_in(std::string_view reference) const {
  const std::optional<Arn> parsed = Arn::parse(reference);
  if (!parsed) return reference;
  if (!is_local(*parsed) || !parsed->kind.empty()) {
    throw validation_error(concat("1 validation error detected: Invalid ",
                                  parsed->kind.empty() ? "AWS region" : "resource type", " in '",
                                  reference, '\''));
  }
  return parsed->table;
}

TableRef Scope::find_table(std::string_view reference) const {
  return store_.catalog().find(stored_region(), table_name_in(reference));
}

TableRef Scope::require_table(std::string_view reference) const {
  TableRef table = find_table(reference);
  if (!table) throw MissingTable{table_name_in(reference)};
  return table;
}

}  // namespace sandglass::core
