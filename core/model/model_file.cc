#include "core/model/model_file.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/crc/crc32c.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace transect {
namespace {

constexpr std::string_view kMagic = "TRANSECT";
constexpr std::size_t kVersionOffset = 8;
constexpr std::size_t kChecksumOffset = 12;
constexpr std::size_t kHeaderSize = 16;

std::string LittleEndian(std::uint32_t number) {
  std::string bytes;
  for (int i = 0; i < 4; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::uint32_t ReadLittleEndian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (int i = 3; i >= 0; --i) number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

// It covers the version, so that damage there is not taken for a newer format.
std::uint32_t Checksum(std::string_view magic_and_version, std::string_view content) {
  return static_cast<std::uint32_t>(
      absl::ExtendCrc32c(absl::ComputeCrc32c(magic_and_version), content));
}

}  // namespace

std::string EncodeModelFile(const v1::Model& model) {
  const std::string start = absl::StrCat(kMagic, LittleEndian(kModelFormatVersion));
  const std::string content = model.SerializeAsString();
  return absl::StrCat(start, LittleEndian(Checksum(start, content)), content);
}

absl::StatusOr<v1::Model> DecodeModelFile(std::string_view bytes) {
  if (bytes.size() < kHeaderSize || !bytes.starts_with(kMagic)) {
    return absl::DataLossError("not a Transect model, or its start is damaged");
  }
  const std::string_view content = bytes.substr(kHeaderSize);
  if (ReadLittleEndian(bytes.substr(kChecksumOffset)) !=
      Checksum(bytes.substr(0, kChecksumOffset), content)) {
    return absl::DataLossError("the model is damaged or cut short: its checksum does not match");
  }
  const std::uint32_t version = ReadLittleEndian(bytes.substr(kVersionOffset));
  if (version > kModelFormatVersion) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the model is in format ", version, ", but this Transect reads only up to format ",
        kModelFormatVersion, "; upgrade it"));
  }
  v1::Model model;
  if (!model.ParseFromString(content)) return absl::DataLossError("the model's content is damaged");
  return model;
}

}  // namespace transect
