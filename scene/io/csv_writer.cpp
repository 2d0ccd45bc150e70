#include "scene/io/csv_writer.hpp"

#include <fmt/format.h>

namespace efield {

CsvWriter::CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& header)
    : file_(path) {
  file_.write(fmt::format("{}\n", fmt::join(header, ",")));
}

void CsvWriter::add_row(std::span<const double> values) {
  file_.write(fmt::format("{}\n", fmt::join(values, ",")));
}

}  // namespace efield
