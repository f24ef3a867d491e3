#include "mapbake/render/view.hpp"

#include "mapbake/core/parallel.hpp"

namespace mapbake {

double render_gpu_saving(const View& view) {
    return 1e-9 * view.width * view.height / thread_count();
}

}  // namespace mapbake
