#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "base/text.h"
#include "harness/catch.h"
#include "harness/test_sandbox.h"
#include "storage/log_holds.h"

namespace sandglass::test {
namespace {

Item counter(std::string_view id, std::int64_t count) {
  return Item{{{"pk", Value::of_string(std::string{id})}, {"n", Value::of_number(Number{count})}}};
}

struct Commits : TestSandbox {
  TableRef table = create_table("first");

  void hold(std::string_view name, std::uint64_t sequence) {
    store().commit(table, Cause::User,
                   [&](TableDraft& draft) { LogHolds{draft}.hold(name, {sequence}); });
  }
  void release(std::string_view name) {
    store().commit(table, Cause::User, [&](TableDraft& draft) { LogHolds{draft}.release(name); });
  }
  std::vector<std::uint64_t> logged() {
    std::vector<std::uint64_t> sequences;
    const ChangeLog log = store().view().log(table->id());
    log.read(log.span(), [&](ChangeRecord&& record) {
      sequences.push_back(record.sequence);
      return true;
    });
    return sequences;
  }
};

using Sequences = std::vector<std::uint64_t>;

TEST_CASE_METHOD(Commits, "a commit that throws writes to none of its tables", "[storage]") {
  const TableRef other = create_table("second");
  hold("reader", 1);
  const auto failing = [&](Txn& txn) {
    txn[table].put(counter("a", 1));
    txn[other].put(counter("b", 1));
    throw std::runtime_error{"no"};
  };
  CHECK_THROWS(store().commit(std::array{table, other}, Cause::User, failing));
  CHECK(items(table).empty());
  CHECK(items(other).empty());
  CHECK(logged().empty());
  CHECK(table->progress().totals == Totals{});
}

TEST_CASE_METHOD(Commits, "a commit reads its own writes, and logs their net effect", "[storage]") {
  hold("reader", 1);
  store().commit(table, Cause::User, [&](TableDraft& draft) {
    draft.put(counter("a", 1));
    CHECK(*draft.get(counter("a", 0)) == counter("a", 1));
    draft.put(counter("a", 2));
    draft.put(counter("b", 1));
    draft.erase(counter("b", 0));
  });
  CHECK(items(table) == std::vector{counter("a", 2)});
  CHECK(logged() == Sequences{1});
  CHECK(table->progress().totals.items == 1);
}

TEST_CASE_METHOD(Commits, "a view does not see later commits", "[storage]") {
  put(table, counter("a", 1));
  const View earlier = store().view();
  put(table, counter("a", 2));
  CHECK(earlier.get(*table->definition(), counter("a", 0))->item == counter("a", 1));
}

TEST_CASE_METHOD(Commits, "changes are logged only while held, from the lowest hold", "[storage]") {
  put(table, counter("unheld", 0));
  CHECK(logged().empty());

  hold("slow", 1);
  hold("quick", 1);
  for (int count = 1; count <= 3; ++count) put(table, counter("a", count));
  hold("quick", 3);
  CHECK(logged() == Sequences{1, 2, 3});
  release("slow");
  CHECK(logged() == Sequences{3});
  release("quick");
  CHECK(logged().empty());
}

TEST_CASE_METHOD(Commits, "a held log outlives its table, and then nothing is left", "[storage]") {
  hold("reader", 1);
  put(table, counter("a", 1));
  call("DeleteTable", R"({"TableName":"first"})");
  run_jobs();
  CHECK(logged() == Sequences{1});
  CHECK(items(table).empty());

  release("reader");
  CHECK(store().catalog().all().empty());
  CHECK(store().database().engine().spaces().empty());
  Cursor rest = store().database().engine().cursor("p", "q");
  rest.first();
  CHECK_FALSE(rest.valid());
}

TEST_CASE_METHOD(Commits, "commits that name tables in either order lose no update",
                 "[storage][threads]") {
  const TableRef other = create_table("second");
  put(table, counter("a", 0));
  Store& shared = store();
  const auto add_many = [&](std::array<TableRef, 2> tables) {
    for (int i = 0; i < 300; ++i) {
      shared.commit(tables, Cause::User, [&](Txn& txn) {
        const Number count = txn[table].get(counter("a", 0))->at("n").number();
        txn[table].put(counter("a", *count.scaled(0) + 1));
      });
    }
  };
  std::thread rival{add_many, std::array{other, table}};
  add_many({table, other});
  rival.join();
  CHECK(items(table) == std::vector{counter("a", 600)});
}

TEST_CASE_METHOD(Commits, "a record is never read before the rest of its commit",
                 "[storage][threads]") {
  Store& shared = store();
  std::atomic<bool> finished = false;
  const auto read_by = [&](auto has_record) {
    return std::async(std::launch::async, [&, has_record] {
      while (!has_record()) std::this_thread::yield();
      return finished && shared.catalog().find(kRegion, "second") != nullptr;
    });
  };
  std::array readers{read_by([&] { return shared.record("example", "name").has_value(); }),
                     read_by([&] { return !shared.all_records().empty(); }), read_by([&] {
                       bool found = false;
                       shared.read_records("example", [&](auto, auto) { found = true; });
                       return found;
                     })};

  shared.change_catalog({}, [&](Txn& txn) {
    TableDefinition definition = *table->definition();
    definition.name = "second";
    txn.put_record("example", "name", concat(txn.create(definition).definition().id));
    txn.after_commit([&] {
      // As if the committing thread lost its processor.
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
      finished = true;
    });
  });
  for (auto& reader : readers) CHECK(reader.get());
}

TEST_CASE("a table id is not used again after a restart", "[storage]") {
  const TemporaryFolder folder;
  TestSandbox sandbox{{.database = {.path = folder.path()}}};
  const TableId first = sandbox.create_table("things")->id();
  sandbox.call("DeleteTable", R"({"TableName":"things"})");
  sandbox.restart();
  CHECK(sandbox.create_table("things")->id() > first);
}

}  // namespace
}  // namespace sandglass::test
