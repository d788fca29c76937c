// The rules that need the picture. A build finds these, and its record keeps them.

#include "lint/rules.hpp"

namespace figrender::lint {

Diagnostics check_does_not_fit(const Subject& subject) {
    return subject.recorded("does-not-fit");
}

Diagnostics check_not_reached(const Subject& subject) {
    return subject.recorded("not-reached");
}

} // namespace figrender::lint
