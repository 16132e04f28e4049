import { busNameTaken, startBus } from './desktop.js';
import { isolatedEnvironment, run, start } from './processes.js';

/** A real, unlocked gnome-keyring, on the desktop's bus or on one of its own. */
export async function startKeyring(t, desktop) {
  const env = isolatedEnvironment(t);
  const session = { DBUS_SESSION_BUS_ADDRESS: desktop?.session.DBUS_SESSION_BUS_ADDRESS ?? (await startBus(t, env)) };
  Object.assign(env, session);
  const daemon = start(t, 'gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], env, 'test');
  await busNameTaken(t, env, 'org.freedesktop.secrets');
  const call = async (...args) =>
    (await run(t, 'dbus-send', ['--print-reply', '--dest=org.freedesktop.secrets', '/org/freedesktop/secrets', ...args], env)).stdout;
  const login = '/org/freedesktop/secrets/collection/login';
  return {
    session,
    daemon,
    lock: () => call('org.freedesktop.Secret.Service.Lock', `array:objpath:${login}`),
    entries: async () => (await call('org.freedesktop.Secret.Service.SearchItems', 'dict:string:string:server,Baton')).split(login).length - 1,
  };
}
