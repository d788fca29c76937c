#include "producers/plantuml/versions.hpp"

#include "producers/plantuml/jvm.hpp"
#include "producers/plantuml/worker.hpp"

namespace figrender::plantuml {

Versions ask_versions() {
    const Jvm jvm;
    Worker worker(jvm.worker_command());
    worker.await_ready(jvm);
    return {worker.plantuml_version(), worker.java_version()};
}

} // namespace figrender::plantuml
