// Both engines are held to one model: a map for each space.

#include "storage/engine.h"

#include <rocksdb/options.h>
#include <rocksdb/statistics.h>

#include <atomic>
#include <map>
#include <random>
#include <set>
#include <thread>
#include <utility>

#include "base/text.h"
#include "harness/catch.h"
#include "harness/test_sandbox.h"
#include "storage/disk/disk_engine.h"
#include "storage/keys.h"
#include "storage/memory/memory_engine.h"
#include "storage/write_set.h"

namespace sandglass::test {
namespace {

using Rows = std::map<std::string, std::string>;
using Spaces = std::map<std::string, Rows>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string key_number(std::uint64_t number) { return padded_decimal(number, 10); }

class EitherEngine {
 public:
  explicit EitherEngine(bool on_disk) : on_disk_{on_disk} { open(); }

  Engine* operator->() const { return engine_.get(); }
  void reopen() {
    if (!on_disk_) return;
    engine_.reset();
    open();
  }
  void tidy_fully() const {
    bool has_asked = false;
    engine_->on_untidy([&] { has_asked = true; });
    while (engine_->tidy().again || std::exchange(has_asked, false)) {
    }
    engine_->on_untidy({});
  }
  void fill(const std::string& space, std::uint64_t count) const {
    WriteSet writes;
    for (std::uint64_t i = 0; i < count; ++i) writes.put(space + key_number(i), "value");
    engine_->write(writes);
  }
  void change(FunctionRef<void(WriteSet&)> stage) const {
    WriteSet writes;
    stage(writes);
    engine_->write(writes);
  }
  // How many stored keys have been looked at by cursors that have ended.
  std::uint64_t keys_looked_at() const {
    return statistics_->getTickerCount(rocksdb::NUMBER_ITER_SKIP) +
           statistics_->getTickerCount(rocksdb::NUMBER_DB_NEXT) +
           statistics_->getTickerCount(rocksdb::NUMBER_DB_PREV);
  }
  // On disk, the common space shows every key as it is stored.
  std::size_t stored_keys() const {
    Cursor cursor = engine_->cursor("", "\xff");
    std::size_t count = 0;
    for (cursor.first(); cursor.valid(); cursor.next()) ++count;
    return count;
  }

 private:
  void open() {
    const auto adjust = [&](rocksdb::Options& options) {
      options.statistics = statistics_;
      options.write_buffer_size = 1 << 20;
    };
    engine_ = on_disk_ ? open_disk_engine({.directory = folder_.path(), .adjust = adjust})
                       : make_memory_engine();
  }

  bool on_disk_;
  TemporaryFolder folder_;
  std::shared_ptr<rocksdb::Statistics> statistics_ = rocksdb::CreateDBStatistics();
  std::unique_ptr<Engine> engine_;
};

class Model {
 public:
  Model(bool on_disk, std::uint64_t seed) : engine_{on_disk}, random_{seed} {}

  void step() {
    const std::string space = any_space();
    const std::uint64_t choice = below(100);
    if (choice < 45) {
      write_run(space, choice < 25);
    } else if (choice < 49) {
      trim(space);
    } else if (choice < 57) {
      const std::string source = any_space();
      engine_.change([&](WriteSet& writes) { writes.share(source, space); });
      now_[space] = Rows{now_[source]};
      floors_[space] = std::uint64_t{floors_[source]};
    } else if (choice < 59) {
      engine_.change([&](WriteSet& writes) { writes.drop(space); });
      now_[space].clear();
      floors_[space] = 0;
    } else if (choice < 63) {
      past_ = {engine_->snapshot(), now_};
    } else if (choice < 78) {
      for (std::uint64_t left = below(12); left > 0; --left) engine_->tidy();
    } else if (choice < 79) {
      past_ = {};
      engine_.reopen();
    }
    read(space, now_[space], {});
    if (past_.first) read(space, past_.second[space], past_.first);
  }

  void drop_everything() {
    std::set<std::string> filled;
    for (const auto& [space, rows] : now_) {
      if (!rows.empty()) filled.insert(space);
    }
    const std::vector<std::string> found = engine_->spaces();
    REQUIRE(std::set(found.begin(), found.end()) == filled);
    for (const auto& each : now_)
      engine_.change([&](WriteSet& writes) { writes.drop(each.first); });
    REQUIRE(engine_->spaces().empty());
    engine_.tidy_fully();
    REQUIRE(engine_.stored_keys() == 0);
  }

 private:
  static constexpr std::uint64_t kKeys = 3000;

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  std::string any_space() { return keys::items(1 + below(4)); }

  // Runs of keys make the long stretches of erased ones that a disk must leap over.
  void write_run(const std::string& space, bool puts) {
    const std::uint64_t first = std::max(floors_[space], below(kKeys));
    const std::uint64_t end = std::min(kKeys, first + 1 + below(below(3) == 0 ? 3 : 1800));
    const std::string value = concat(random_());
    WriteSet writes;
    for (std::uint64_t i = first, stride = puts ? 1 + below(3) : 1; i < end; i += stride) {
      if (puts) {
        writes.put(space + key_number(i), value);
        now_[space][key_number(i)] = value;
      } else {
        writes.erase(space + key_number(i));
        now_[space].erase(key_number(i));
      }
    }
    engine_->write(writes);
  }

  void trim(const std::string& space) {
    const std::string first = key_number(floors_[space]);
    floors_[space] = std::min(kKeys / 2, floors_[space] + below(kKeys / 4)) + 1;
    const std::string last = key_number(floors_[space] - 1);
    engine_.change([&](WriteSet& writes) { writes.trim(space + first, space + last); });
    now_[space].erase(now_[space].begin(), now_[space].upper_bound(last));
  }

  void read(const std::string& space, const Rows& rows, const Snapshot& at) {
    const std::string probe = key_number(below(kKeys));
    const auto found = rows.find(probe);
    REQUIRE(engine_->get(space + probe, at) ==
            (found == rows.end() ? std::nullopt : std::optional{found->second}));

    const bool is_whole = below(2) == 0;
    const std::string begin = is_whole ? "" : probe;
    const std::string end = std::max(begin, key_number(below(kKeys)));
    Pairs expected{rows.lower_bound(begin), is_whole ? rows.end() : rows.lower_bound(end)};
    const bool backward = below(2) == 0;
    if (backward) std::ranges::reverse(expected);

    Cursor cursor =
        engine_->cursor(space + begin, is_whole ? keys::starting_with(space).end : space + end, at);
    Pairs walked;
    for (backward ? cursor.last() : cursor.first(); cursor.valid();
         backward ? cursor.previous() : cursor.next()) {
      walked.emplace_back(cursor.key().substr(space.size()), cursor.value());
    }
    REQUIRE((walked == expected));
  }

  EitherEngine engine_;
  std::mt19937_64 random_;
  Spaces now_;
  // No key below its floor may be put in a space.
  std::map<std::string, std::uint64_t> floors_;
  std::pair<Snapshot, Spaces> past_;
};

void follow_model(bool on_disk, std::uint64_t seed, int steps) {
  CAPTURE(on_disk, seed);
  Model model{on_disk, seed};
  for (int step = 0; step < steps; ++step) model.step();
  model.drop_everything();
}

TEST_CASE("shared spaces change apart, at every moment, and leave nothing behind", "[storage]") {
  follow_model(GENERATE(false, true), 1, 500);
}

TEST_CASE("shared spaces follow the model for 30 seeds", "[.long][disk-long]") {
  follow_model(GENERATE(false, true), GENERATE(range<std::uint64_t>(100, 130)), 1000);
}

TEST_CASE("a queue on disk does not pass again over all that it has taken", "[storage]") {
  constexpr std::uint64_t kCount = 3000;
  const bool is_shared = GENERATE(false, true);
  const bool backward = GENERATE(false, true);
  const EitherEngine engine{true};
  const std::string queue = keys::items(2);
  engine.fill(is_shared ? keys::items(1) : queue, kCount);
  if (is_shared) engine.change([&](WriteSet& writes) { writes.share(keys::items(1), queue); });

  for (std::uint64_t taken = 0; taken < kCount; ++taken) {
    Cursor cursor = engine->cursor(queue, keys::starting_with(queue).end);
    backward ? cursor.last() : cursor.first();
    REQUIRE(cursor.valid());
    REQUIRE(cursor.key() == queue + key_number(backward ? kCount - 1 - taken : taken));
    engine.change([&](WriteSet& writes) { writes.erase(cursor.key()); });
  }
  // Without the gaps it is 1,500 for each, or more.
  CHECK(engine.keys_looked_at() < 400 * kCount);
}

TEST_CASE("a key that is put where a reader has just found none is seen", "[storage][threads]") {
  const EitherEngine engine{GENERATE(false, true)};
  const std::string space = keys::items(1);
  const auto first_key = [&] {
    Cursor cursor = engine->cursor(space, keys::starting_with(space).end);
    cursor.first();
    return cursor.valid() ? std::string{cursor.key()} : "";
  };
  std::atomic<bool> finished = false;
  std::thread reader{[&] {
    while (!finished) first_key();
  }};
  int missed = 0;
  for (std::uint64_t round = 0; round < 100; ++round) {
    engine.fill(space, 200);
    engine.change([&](WriteSet& writes) {
      for (std::uint64_t i = 0; i < 200; ++i) writes.erase(space + key_number(i));
    });
    const std::string key = space + key_number(100 + round);
    engine.change([&](WriteSet& writes) { writes.put(key, "value"); });
    missed += first_key() == key ? 0 : 1;
  }
  finished = true;
  reader.join();
  CHECK(missed == 0);
}

TEST_CASE("on disk, what only one space still has is merged into one layer", "[storage]") {
  const EitherEngine engine{true};
  const std::string live = keys::items(1);
  engine.fill(live, 3000);
  engine.change([&](WriteSet& writes) { writes.share(live, keys::items(2)); });
  engine.change([&](WriteSet& writes) {
    for (std::uint64_t i = 1; i < 3000; ++i) writes.erase(live + key_number(i));
  });
  engine.tidy_fully();
  CHECK(engine.stored_keys() > 3000);

  engine.change([&](WriteSet& writes) { writes.drop(keys::items(2)); });
  engine.tidy_fully();
  CHECK(engine.stored_keys() == 1);
  CHECK(engine->get(live + key_number(0)) == "value");
}

TEST_CASE("on disk, a space that was shared after each of many writes is soon read from few layers",
          "[storage]") {
  constexpr std::uint64_t kShares = 100;
  const EitherEngine engine{true};
  const std::string live = keys::items(1);
  for (std::uint64_t i = 0; i < kShares; ++i) {
    engine.change([&](WriteSet& writes) { writes.put(live + "key", concat(i)); });
    engine.change([&](WriteSet& writes) { writes.share(live, keys::items(2 + i)); });
  }
  const auto cost_of_scan = [&] {
    const std::uint64_t before = engine.keys_looked_at();
    {
      Cursor cursor = engine->cursor(live, keys::starting_with(live).end);
      for (cursor.first(); cursor.valid(); cursor.next()) CHECK(cursor.value() == "99");
    }
    return engine.keys_looked_at() - before;
  };
  CHECK(cost_of_scan() >= kShares);
  engine.tidy_fully();
  CHECK(cost_of_scan() < 10);
  CHECK(engine->get(keys::items(2 + 50) + "key") == "50");
}

TEST_CASE("on disk, what is dropped or trimmed is gone at once, and erased after a restart too",
          "[storage]") {
  EitherEngine engine{true};
  const std::string log = keys::changes(1);
  engine.fill(keys::items(1), 5000);
  engine.fill(log, 5000);
  engine.change([&](WriteSet& writes) {
    writes.drop(keys::items(1));
    writes.trim(log + key_number(0), log + key_number(4989));
  });
  engine.reopen();
  CHECK(engine->spaces() == std::vector{log});
  CHECK_FALSE(engine->get(log + key_number(4989)));
  CHECK(engine.stored_keys() > 9000);

  engine.tidy_fully();
  CHECK(engine.stored_keys() == 10);
}

TEST_CASE("in memory, sharing takes no rows, and the last drop frees them all", "[storage]") {
  const EitherEngine engine{false};
  const std::size_t idle = Row::bytes_held();
  engine.fill(keys::items(1), 300'000);
  const std::size_t filled = Row::bytes_held();
  engine.change([&](WriteSet& writes) { writes.share(keys::items(1), keys::items(2)); });
  engine.change([&](WriteSet& writes) { writes.drop(keys::items(1)); });
  CHECK_FALSE(engine->tidy().freed_memory);
  CHECK(Row::bytes_held() == filled);

  engine.change([&](WriteSet& writes) { writes.drop(keys::items(2)); });
  CHECK(engine->tidy().freed_memory);
  CHECK(Row::bytes_held() == idle);
}

TEST_CASE("in memory, data that turns over at one size has its holes given back", "[storage]") {
  const EitherEngine engine{false};
  const auto overwrite = [&](int times) {
    const std::string value(100'000, 'x');
    for (int i = 0; i < times; ++i) {
      engine.change([&](WriteSet& writes) { writes.put(keys::items(1) + key_number(0), value); });
    }
  };
  overwrite(10);
  CHECK_FALSE(engine->tidy().freed_memory);
  overwrite(100);
  CHECK(engine->tidy().freed_memory);
  CHECK_FALSE(engine->tidy().freed_memory);
}

}  // namespace
}  // namespace sandglass::test
