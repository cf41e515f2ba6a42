#include "core/version.h"

namespace transect {

std::string_view Version() { return TRANSECT_VERSION; }

}  // namespace transect
