"""Shows the splash screen before the other modules are compiled, then runs the main loop."""

import storage
import supervisor

from proctor.drivers.display import Display

supervisor.runtime.autoreload = False
display = Display()
display.show_splash()

if storage.getmount("/").readonly:
    from proctor.app.mass_storage_mode import run_mass_storage_mode

    run_mass_storage_mode(display)
else:
    from proctor.app.main_loop import MainLoop

    main_loop = MainLoop(display)
    main_loop.run_forever()
