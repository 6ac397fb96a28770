// Three regions under random writes, expiry, outages, clock moves and restarts, against models.

#include <array>
#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "base/text.h"
#include "harness/catch.h"
#include "harness/random_values.h"
#include "harness/test_sandbox.h"
#include "replication/delivery.h"
#include "storage/keys.h"
#include "ttl/sweeper.h"

namespace sandglass::test {
namespace {

using namespace std::chrono_literals;
using replication::Network;

constexpr std::array<std::string_view, 3> kRegions{"us-east-1", "eu-west-1", "ap-northeast-1"};
constexpr std::size_t kKeys = 5;
constexpr int kSteps = 400;

// Writes are numbered from 1 as they are made, and an item holds its write's number in `v`.
using Version = std::int64_t;
// The items that are there, by key.
using Contents = std::map<std::string, Version>;

class World {
 public:
  explicit World(std::uint64_t seed) : random_{seed} {
    db_.call("CreateTable", R"({"TableName":"things","BillingMode":"PAY_PER_REQUEST",
      "KeySchema":[{"AttributeName":"pk","KeyType":"HASH"}],
      "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},
                              {"AttributeName":"v","AttributeType":"N"}],
      "GlobalSecondaryIndexes":[{"IndexName":"by-v","Projection":{"ProjectionType":"ALL"},
                                 "KeySchema":[{"AttributeName":"v","KeyType":"HASH"}]}]})");
  }

 protected:
  std::string_view any_region() { return kRegions.at(random_.below(kRegions.size())); }
  std::string any_key() { return concat('k', random_.below(kKeys)); }
  TableRef table(std::string_view region) { return db_.store().catalog().find(region, "things"); }
  Network& network() { return db_.sandbox().network(); }
  void steer(FunctionRef<void(Network&)> change) { db_.sandbox().change_network(change); }

  api::Reply call(std::string_view operation, std::string_view region, std::string_view members) {
    return db_.try_call(operation, concat(R"({"TableName":"things",)", members, '}'), region);
  }
  static std::string key_member(std::string_view key) {
    return concat(R"("Key":{"pk":{"S":")", key, R"("}})");
  }
  static std::string item_member(std::string_view key, Version version,
                                 std::string_view more = {}) {
    return concat(R"("Item":{"pk":{"S":")", key, R"("},"v":{"N":")", version, R"("})", more, '}');
  }
  static std::string action(std::string_view kind, std::string_view region) {
    return concat(R"({")", kind, R"(":{"RegionName":")", region, R"("}})");
  }

  // Also checks the replica's index against its items.
  Contents contents(std::string_view region) {
    const auto scan = [&](std::string_view members) {
      Contents found;
      const JsonDocument page =
          db_.call("Scan", concat(R"({"TableName":"things")", members, '}'), region);
      for (const JsonView item : page.root()["Items"]) {
        const Version version = parse_integer(item["v"]["N"].text()).value();
        REQUIRE(found.emplace(item["pk"]["S"].text(), version).second);
      }
      return found;
    };
    Contents items = scan("");
    REQUIRE(scan(R"(,"IndexName":"by-v")") == items);
    return items;
  }

  void disturb() {
    const std::size_t choice = random_.below(100);
    if (choice < 20) {
      steer([&](Network& network) { network.set_cut_off(any_region(), random_.below(3) == 0); });
    } else if (choice < 28) {
      steer([&](Network& network) { network.set_paused(random_.below(2) == 0); });
    } else if (choice < 34) {
      db_.configure("replication-lag", concat(random_.below(3), 's'));
    } else if (choice < 55) {
      db_.drift(std::chrono::milliseconds{random_.below(2000)});
    } else if (choice < 57) {
      db_.restart();
    } else if (choice < 75) {
      replication::deliver_one(db_.store(), network());
    } else {
      db_.sandbox().run_due_jobs();
    }
  }

  // Ends all outages. Afterwards every replica has `expected`, and no tombstone is left.
  void require_convergence(const Contents& expected, std::span<const std::string_view> regions) {
    steer([](Network& network) { network.reset(); });
    // Once for the backlog, and once for the tombstones that it leaves.
    for (int round = 0; round < 2; ++round) {
      db_.drift(10s);
      db_.run_jobs();
    }
    for (const std::string_view region : regions) {
      CAPTURE(region);
      REQUIRE(contents(region) == expected);
      const keys::Range range = keys::starting_with(keys::tombstones(table(region)->id()));
      Cursor tombstones = db_.store().database().engine().cursor(range.begin, range.end);
      tombstones.first();
      REQUIRE_FALSE(tombstones.valid());
    }
  }

  RandomValues random_;
  TemporaryFolder folder_;
  TestSandbox db_{{.database = {folder_.path()}}};
  Version version_ = 0;
  // As the latest write to each item left it.
  Contents latest_;
};

class EventualWorld : World {
 public:
  using World::World;

  void run() {
    db_.enable_ttl("things", "expires");
    for (int i = 0; i < 3; ++i) put(kRegions[0], any_key());
    change_replicas(kRegions[0], "Create", kRegions[1]);
    change_replicas(kRegions[0], "Create", kRegions[2]);
    for (int step = 0; step < kSteps; ++step) {
      CAPTURE(step);
      act();
      for (const std::string_view region : kRegions) require_no_step_back(region);
    }
    require_convergence(latest_, kRegions);
  }

 private:
  void act() {
    const std::size_t choice = random_.below(100);
    if (choice < 25) {
      put(any_region(), any_key());
    } else if (choice < 38) {
      const std::string_view region = any_region();
      const std::string key = any_key();
      REQUIRE(call("DeleteItem", region, key_member(key)).status == 200);
      note_delete(region, key);
    } else if (choice < 45) {
      expire();
    } else if (choice < 47) {
      change_replicas(kRegions[0], "Delete", kRegions[2]);
      change_replicas(kRegions.at(random_.below(2)), "Create", kRegions[2]);
      seen_.erase(kRegions[2]);
    } else {
      disturb();
    }
  }

  void change_replicas(std::string_view from, std::string_view kind, std::string_view region) {
    const std::string updates = concat(R"("ReplicaUpdates":[)", action(kind, region), ']');
    REQUIRE(call("UpdateTable", from, updates).status == 200);
  }

  void put(std::string_view region, const std::string& key) {
    const std::string expires =
        concat(R"(,"expires":{"N":")",
               epoch_seconds(db_.now() + std::chrono::seconds{random_.below(8)}), R"("})");
    REQUIRE(call("PutItem", region, item_member(key, ++version_, expires)).status == 200);
    latest_[key] = seen_[region][key] = version_;
  }

  void note_delete(std::string_view region, const std::string& key) {
    deletes_[key].insert(++version_);
    seen_[region][key] = version_;
    latest_.erase(key);
  }

  // An expiry is a delete in the oldest replica.
  void expire() {
    const Contents before = contents(kRegions[0]);
    const std::size_t deleted = ttl::sweep_batch(db_.store(), ttl::Sweep::WithoutGrace).deleted;
    const Contents after = contents(kRegions[0]);
    REQUIRE(deleted == before.size() - after.size());
    for (const auto& [key, version] : before) {
      if (!after.contains(key)) note_delete(kRegions[0], key);
    }
  }

  // No replica shows a write older than one that it has shown, so no deleted item returns.
  void require_no_step_back(std::string_view region) {
    const Contents items = contents(region);
    for (std::size_t i = 0; i < kKeys; ++i) {
      const std::string key = concat('k', i);
      Version& seen = seen_[region][key];
      CAPTURE(region, key, seen);
      if (const auto item = items.find(key); item != items.end()) {
        REQUIRE(item->second >= seen);
        seen = item->second;
      } else if (seen > 0) {
        const auto deletion = deletes_[key].lower_bound(seen);
        REQUIRE(deletion != deletes_[key].end());
        seen = *deletion;
      }
    }
  }

  std::map<std::string, std::set<Version>> deletes_;
  // By region: the latest write to each item that is known to have got there.
  std::map<std::string_view, Contents> seen_;
};

class StrongWorld : World {
 public:
  StrongWorld(std::uint64_t seed, bool witness)
      : World{seed}, replicas_{std::span{kRegions}.first(witness ? 2 : 3)} {
    const std::string members = concat(
        R"("MultiRegionConsistency":"STRONG","ReplicaUpdates":[)", action("Create", kRegions[1]),
        witness ? R"(],"GlobalTableWitnessUpdates":[)" : ",", action("Create", kRegions[2]), ']');
    REQUIRE(call("UpdateTable", kRegions[0], members).status == 200);
  }

  // Calls do not overlap, so the history is linearizable only if each sees the latest write.
  void run() {
    int served = 0;
    for (int step = 0; step < kSteps; ++step) {
      CAPTURE(step);
      if (random_.below(2) == 0) {
        disturb();
      } else {
        served += static_cast<int>(serve(any_replica(), any_key()));
      }
    }
    REQUIRE(served > kSteps / 10);
    require_convergence(latest_, replicas_);
  }

  // A counter's history is linearizable if each addition gets a value of its own, and no call gives
  // less than one that had ended before it began.
  void race() {
    std::atomic<Version> highest = 0;
    std::atomic<int> stale_answers = 0;
    std::atomic<std::size_t> running = replicas_.size();
    std::vector<std::vector<Version>> sums(replicas_.size());
    const auto client = [&](std::size_t i) {
      while (sums[i].size() < 40) {
        const Version floor = highest;
        const std::optional<Version> found = read(replicas_[i], "counter");
        const std::optional<Version> sum = add_one(replicas_[i]);
        stale_answers += static_cast<int>(found.value_or(floor) < floor || (sum && *sum <= floor));
        if (sum) sums[i].push_back(*sum);
        Version known = floor;
        const Version newest = sum.value_or(found.value_or(0));
        while (known < newest && !highest.compare_exchange_weak(known, newest)) {
        }
      }
      --running;
    };
    {
      std::vector<std::jthread> clients;
      clients.reserve(replicas_.size());
      for (std::size_t i = 0; i < replicas_.size(); ++i) clients.emplace_back(client, i);
      while (running > 0) {
        steer([&](Network& network) { network.set_cut_off(any_region(), random_.below(4) == 0); });
        db_.sandbox().run_due_jobs();
        std::this_thread::yield();
      }
    }
    std::set<Version> distinct;
    for (const auto& own : sums) distinct.insert(own.begin(), own.end());
    REQUIRE(stale_answers == 0);
    REQUIRE(distinct.size() == 40 * replicas_.size());
    require_convergence({{"counter", static_cast<Version>(distinct.size())}}, replicas_);
  }

 private:
  struct LastWriter {
    std::string_view region;
    Time time;
  };

  std::string_view any_replica() { return replicas_[random_.below(replicas_.size())]; }

  static std::optional<Version> version_in(const api::Reply& reply, std::string_view member) {
    if (reply.status != 200) return std::nullopt;
    return parse_integer(JsonDocument{reply.body}.root()[member]["v"]["N"].text()).value_or(0);
  }
  std::optional<Version> read(std::string_view region, std::string_view key) {
    return version_in(call("GetItem", region, key_member(key) + R"(,"ConsistentRead":true)"),
                      "Item");
  }
  std::optional<Version> add_one(std::string_view region) {
    const std::string members = key_member("counter") + R"(,"UpdateExpression":"ADD v :one",
      "ExpressionAttributeValues":{":one":{"N":"1"}},"ReturnValues":"ALL_NEW")";
    return version_in(call("UpdateItem", region, members), "Attributes");
  }

  // Says whether the region was serving.
  bool serve(std::string_view region, const std::string& key) {
    CAPTURE(region, key);
    const auto cut_off = network().outages().cut_off;
    const bool reachable = !cut_off.contains(region) && cut_off.size() < 2;
    const bool settled = random_.below(2) == 0;
    if (settled) db_.run_jobs();

    const std::optional<Version> current = read(region, key);
    if (settled || !reachable) REQUIRE(current.has_value() == reachable);
    if (current) REQUIRE(*current == (latest_.contains(key) ? latest_[key] : 0));
    write(region, key, current.has_value());
    return current.has_value();
  }

  void write(std::string_view region, const std::string& key, bool serving) {
    const bool deletes = random_.below(3) == 0;
    const bool only_if_new = !deletes && random_.below(3) == 0;
    const std::string_view condition =
        only_if_new ? R"x(,"ConditionExpression":"attribute_not_exists(pk)")x" : "";
    const api::Reply reply =
        deletes ? call("DeleteItem", region, key_member(key))
                : call("PutItem", region, concat(item_member(key, ++version_), condition));
    CAPTURE(reply.body);
    if (!serving) {
      REQUIRE(reply.status == 500);
    } else if (only_if_new && latest_.contains(key)) {
      REQUIRE(reply.body.find("ConditionalCheckFailed") != std::string::npos);
    } else if (reply.status != 200) {
      REQUIRE(reply.body.find("ReplicatedWriteConflict") != std::string::npos);
      REQUIRE(is_contended(region, key));
    } else {
      // A tombstone may have gone under a shorter lag than today's.
      if (latest_.contains(key)) REQUIRE_FALSE(is_contended(region, key));
      writers_[key] = {region, db_.now()};
      latest_[key] = version_;
      if (deletes) latest_.erase(key);
    }
  }

  bool is_contended(std::string_view region, const std::string& key) {
    const LastWriter last = writers_.at(key);
    return last.region != region && db_.now() < last.time + db_.store().settings().replication_lag;
  }

  std::span<const std::string_view> replicas_;
  std::map<std::string, LastWriter> writers_;
};

TEST_CASE("eventually consistent replicas converge, and no deleted item returns", "[replication]") {
  const std::uint64_t seed = GENERATE(range(1, 9));
  CAPTURE(seed);
  EventualWorld{seed}.run();
}

TEST_CASE("a strongly consistent table gives the latest write or refuses", "[replication]") {
  const std::uint64_t seed = GENERATE(range(1, 9));
  CAPTURE(seed);
  StrongWorld{seed, seed % 2 == 0}.run();
}

TEST_CASE("racing regions see one history of an item through outages", "[replication][threads]") {
  const std::uint64_t seed = GENERATE(1, 2);
  CAPTURE(seed);
  StrongWorld{seed, seed % 2 == 0}.race();
}

}  // namespace
}  // namespace sandglass::test
