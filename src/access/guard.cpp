#include "access/guard.h"

#include <algorithm>

#include "access/condition_keys.h"
#include "access/explanation.h"
#include "access/principals.h"
#include "base/text.h"
#include "core/permission.h"

namespace sandglass::access {
namespace {

// What is attached to a table or a stream. Both pointers are null if there is no such thing.
struct Attached {
  DefinitionRef owner;
  const Tags* tags = nullptr;
  const ResourcePolicy* policy = nullptr;
};

// A stream outlives its table.
Attached attached_to_stream(const Store& store, std::string_view region, const Arn& arn) {
  for (const TableRef& table : store.catalog().all(region, arn.table)) {
    const DefinitionRef owner = table->definition();
    const auto stream = std::ranges::find(owner->streams, arn.name, &StreamDefinition::label);
    if (stream != owner->streams.end()) return {owner, &stream->tags, &stream->policy};
  }
  return {};
}

// An index has its table's tags and policy. A change of replicas has needs in other regions too.
Attached attached_to(const core::Scope& scope, const Need& need) {
  const Arn& arn = need.resource;
  if (arn.account != scope.arns().account) return {};
  const std::string_view region = scope.is_local(arn) ? scope.stored_region() : arn.region;
  if (arn.kind == "stream") return attached_to_stream(scope.store(), region, arn);
  if (!arn.kind.empty() && arn.kind != "index") return {};
  const TableRef table = scope.store().catalog().find(region, arn.table);
  if (!table) return {};
  const DefinitionRef owner = table->definition();
  return {owner, &owner->tags, &owner->policy};
}

bool heeds_resource_policy(std::string_view action) {
  if (action.starts_with("List")) return action == "ListTagsOfResource";
  const bool is_legacy = action.ends_with("GlobalTable") || action.ends_with("GlobalTableSettings");
  return !is_legacy && action != "CreateTable" && action != "ImportTable";
}

core::Denial denial_of(const Decision& decision) {
  if (decision.statement == nullptr) return core::Denial::NotAllowed;
  return decision.source == PolicyKind::Identity ? core::Denial::ByIdentityPolicy
                                                 : core::Denial::ByResourcePolicy;
}

// Only in a batch of statements does the rest go on.
void refuse(const core::Command& command, const Need& need, ApiError error,
            core::Verdict& verdict) {
  const core::Operation& operation = command.operation;
  if (operation.form == core::Form::Batch && !operation.leaves_unprocessed()) {
    verdict.refused_entries.emplace(need.entries.data() - command.entries.data(),
                                    core::Failure{std::move(error)});
  } else {
    verdict.refusal = {std::move(error)};
  }
}

}  // namespace

ApiError unknown_key() {
  return {ErrorCode::UnrecognizedClient, "The security token included in the request is invalid."};
}

PrincipalRef Guard::identify(const Store& store, const Roles& roles, std::string_view access_key) {
  const std::optional<PrincipalKey> key = PrincipalKey::parse(access_key);
  if (!key) return nullptr;
  if (key->role.empty()) {
    if (const auto record = store.record(kPrincipalRecord, key->name)) {
      return users_.get(concat(key->name, ' ', *record),
                        [&] { return decode_user(key->name, *record); });
    }
  }
  for (const PrincipalRef& role : roles) {
    if (role->role == key->role && role->name == key->name) return role;
  }
  throw unknown_key();
}

void Guard::admit(const core::Scope& scope, const Principal* principal,
                  const core::Command& command, core::Verdict& verdict) {
  const std::string_view name = principal != nullptr ? principal->name : std::string_view{};
  for_each_need(scope, command, [&](const Need& need) {
    needed_actions_.note(name, scope.region(), need);
    if (principal == nullptr || verdict.refusal) return;
    try {
      authorise(scope, *principal, command, need, verdict);
    } catch (const PolicyError& error) {
      verdict.access = nullptr;
      verdict.refusal = {validation_error(concat("Sandglass cannot authorise a request on ",
                                                 need.resource_text(), ": ", error.what()))};
    }
  });
}

void Guard::authorise(const core::Scope& scope, const Principal& principal,
                      const core::Command& command, const Need& need, core::Verdict& verdict) {
  const Attached attached = attached_to(scope, need);
  static const Policy kNoPolicy;
  std::shared_ptr<const Policy> resource_policy;
  if (attached.owner && !attached.policy->document.empty() && heeds_resource_policy(need.action)) {
    const std::string& document = attached.policy->document;
    resource_policy = resource_policies_.get(document, [&] {
      return read_policy(document, PolicyKind::Resource, "the resource policy");
    });
  }

  const Circumstances circumstances{scope, principal, command, need, attached.tags};
  const auto values = [&](std::string_view key) { return key_values(key, circumstances); };
  const std::string& account = scope.arns().account;
  const std::string own_arn = principal.key_in({}).arn(scope.region(), account);
  const std::string iam_arn = principal.key_in({}).iam_arn(scope.region(), account);
  const std::string resource = need.resource_text();
  const Question question{account, own_arn, iam_arn, need.action, resource, values};
  const Decision decision =
      evaluate(question, principal.policy, resource_policy ? *resource_policy : kNoPolicy);

  if (!verdict.access || (verdict.access->allowed && !decision.allows())) {
    verdict.access = std::make_shared<const core::AccessDecision>(explain(question, decision));
  }
  if (decision.allows()) return;
  refuse(command, need, core::access_denied(own_arn, need.action, resource, denial_of(decision)),
         verdict);
}

}  // namespace sandglass::access
