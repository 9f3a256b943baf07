import { lauxlib, lua, lualib, to_luastring } from 'fengari';

function push(state, value) {
  if (typeof value === 'object') {
    lua.lua_newtable(state);
    for (const [key, child] of Object.entries(value)) {
      push(state, Array.isArray(value) ? Number(key) + 1 : key);
      push(state, child);
      lua.lua_settable(state, -3);
    }
  } else if (typeof value === 'number') {
    lua.lua_pushnumber(state, value);
  } else if (typeof value === 'boolean') {
    lua.lua_pushboolean(state, value);
  } else {
    lua.lua_pushstring(state, to_luastring(value));
  }
}

/** Runs a health script as Argo CD does: on the global `obj`, without the string library. */
export function runLua(script, resource) {
  const state = lauxlib.luaL_newstate();
  lauxlib.luaL_requiref(state, to_luastring('_G'), lualib.luaopen_base, 1);
  push(state, JSON.parse(JSON.stringify(resource)));
  lua.lua_setglobal(state, to_luastring('obj'));
  if (lauxlib.luaL_dostring(state, to_luastring(script))) {
    throw new Error(lua.lua_tojsstring(state, -1));
  }
  const field = name => {
    lua.lua_getfield(state, -1, to_luastring(name));
    const value = lua.lua_tojsstring(state, -1) ?? undefined;
    lua.lua_pop(state, 1);
    return value;
  };
  return { status: field('status'), message: field('message') };
}
