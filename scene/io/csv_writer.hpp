#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "platform/files.hpp"

namespace efield {

/// A table of numbers under a header, written atomically. Headers are the program's own words, so no
/// user's text can reach a spreadsheet as a formula.
class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& header);
  void add_row(std::span<const double> values);
  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
};

}  // namespace efield
