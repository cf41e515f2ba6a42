#include "core/model/input_hash.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace transect {

std::string HashInput(std::span<const v1::Series> series) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  ABSL_CHECK(hash && EVP_DigestInit(hash.get(), EVP_sha256()) == 1);
  const auto add = [&](std::string_view bytes) {
    const std::string length = absl::StrCat(bytes.size(), ":");
    ABSL_CHECK(EVP_DigestUpdate(hash.get(), length.data(), length.size()) == 1);
    ABSL_CHECK(EVP_DigestUpdate(hash.get(), bytes.data(), bytes.size()) == 1);
  };
  for (const v1::Series& one : series) {
    add(one.spacecraft());
    add(one.frame());
    add(one.samples().SerializeAsString());
  }
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest = {};
  ABSL_CHECK(EVP_DigestFinal(hash.get(), digest.data(), nullptr) == 1);
  return absl::BytesToHexString(std::string(digest.begin(), digest.end()));
}

}  // namespace transect
