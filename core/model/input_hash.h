#ifndef TRANSECT_CORE_MODEL_INPUT_HASH_H_
#define TRANSECT_CORE_MODEL_INPUT_HASH_H_

#include <span>
#include <string>

#include "transect/v1/series.pb.h"

namespace transect {

// SHA-256 of the series, in hexadecimal, as docs/model-format.md defines it. It leaves out their
// `source`, so that moving a file does not change its model.
std::string HashInput(std::span<const v1::Series> series);

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_INPUT_HASH_H_
