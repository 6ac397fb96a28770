#include "storage/database.h"

#include "storage/binary.h"
#include "storage/disk/data_directory.h"
#include "storage/disk/disk_engine.h"
#include "storage/keys.h"
#include "storage/memory/memory_engine.h"
#include "storage/write_set.h"

namespace sandglass {

StoredCounter::StoredCounter(Engine& engine, std::string_view name)
    : engine_{engine}, key_{keys::counter(name)} {
  if (const auto stored = engine_.get(key_)) next_ = reserved_ = BinaryReader{*stored}.fixed();
}

std::uint64_t StoredCounter::next() {
  constexpr std::uint64_t kBlock = 4096;
  const Lock lock{mutex_};
  if (next_ == reserved_) {
    std::string value;
    append_fixed(value, reserved_ + kBlock);
    WriteSet writes;
    writes.put(key_, value);
    engine_.write(writes);
    reserved_ += kBlock;
  }
  return next_++;
}

bool StoredCounter::has_passed(std::uint64_t number) {
  const Lock lock{mutex_};
  return number < next_;
}

Database::Database(const DatabaseOptions& options)
    : directory_{options.path ? std::make_unique<DataDirectory>(*options.path, options.access)
                              : nullptr},
      engine_{directory_ ? open_disk_engine({directory_->engine_path(), options.sync,
                                             directory_->engine_access(), options.adjust})
                         : make_memory_engine()} {
  if (directory_) directory_->note_opened();
}

Database::~Database() {
  if (engine_->close() && directory_) directory_->note_closed();
}

}  // namespace sandglass
