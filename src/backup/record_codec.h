#pragma once

#include <string>
#include <string_view>

// The stored form of this folder's records. Decoding throws StorageError for damaged text.
namespace sandglass::backup {

struct Backup;
struct Transfer;

std::string encode_backup(const Backup& backup);
Backup decode_backup(std::string_view text);
std::string encode_transfer(const Transfer& transfer);
// As it stands within an encoded transfer.
std::string encode_token(std::string_view token);
Transfer decode_transfer(std::string_view text);

}  // namespace sandglass::backup
