#ifndef TRANSECT_CORE_VERSION_H_
#define TRANSECT_CORE_VERSION_H_

#include <string_view>

namespace transect {

// The software's version, such as "0.1.0".
std::string_view Version();

}  // namespace transect

#endif  // TRANSECT_CORE_VERSION_H_
