#pragma once

namespace sandglass {

// Follows JSON text a byte at a time, to tell its strings from its structure. It judges nothing.
class JsonStrings {
 public:
  // Takes the next byte, and says whether it belongs to a string. The quotes do.
  bool take(char c) {
    if (!inside_) {
      inside_ = c == '"';
      return inside_;
    }
    inside_ = escaped_ || c != '"';
    escaped_ = !escaped_ && c == '\\';
    return true;
  }

 private:
  bool inside_ = false;
  bool escaped_ = false;
};

}  // namespace sandglass
