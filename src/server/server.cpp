#include "server/server.h"

#include "admin/resume.h"
#include "api/service.h"
#include "base/os/this_process.h"
#include "server/dispatcher.h"
#include "server/targets.h"
#include "streams/triggers/trigger_job.h"
#include "ttl/survey.h"

namespace sandglass::server {

void run_server(ServerOptions options, FunctionRef<void(const std::string&)> on_ready) {
  os::tune_allocator();
  // First in, so that a taken port leaves the data untouched. Last out, because background work
  // may hold the means to answer a request.
  Listener listener{options.listen};
  Targets targets{options, listener.address()};
  const streams::Delivery& delivery = targets.delivery();
  options.sandboxes.delivery = &delivery;
  options.sandboxes.on_memory_freed = [&listener] {
    listener.on_each_loop(os::give_back_free_memory);
    os::give_back_free_memory();
  };
  Sandboxes sandboxes{std::move(options.sandboxes)};
  // A seed's files and parsed items have been freed.
  if (sandboxes.seed() != nullptr) os::give_back_free_memory();
  resume_stored(sandboxes);
  api::Service api{sandboxes};
  ttl::SurveyCache surveys;
  control::Services services{sandboxes, api, delivery, surveys, targets.deployed(), options.prices};
  Dispatcher dispatcher{services,
                        {.address = listener.address(),
                         .browsers = {options.cors_origins, listener.is_loopback()},
                         .refuse_probes = options.refuse_probes,
                         .takes_blank_credentials = options.takes_blank_credentials}};

  for (const SandboxRef& sandbox : sandboxes.all()) sandbox->triggers().resume(delivery);
  sandboxes.start_background_work();
  on_ready(listener.address());
  listener.serve(dispatcher);
  sandboxes.stop_background_work();
}

}  // namespace sandglass::server
