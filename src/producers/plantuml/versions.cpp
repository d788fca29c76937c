#include "producers/plantuml/versions.hpp"

#include "producers/plantuml/jvm.hpp"
#include "producers/plantuml/worker.hpp"

namespace figrender::plantuml {

std::string ask_version(const fs::path& jar) {
    const Jvm jvm(jar);
    Worker worker(jvm);
    worker.await_ready(jvm);
    return worker.plantuml_version();
}

} // namespace figrender::plantuml
