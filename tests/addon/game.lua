-- A strict stand-in for the game, which runs the installed addon. A name that names.csv lacks is a fault, even where
-- the addon catches the error. Scripts set the fields of a game to say what is true, and call its methods to play.

local Game = {}
Game.__index = Game

local HOUR, DAY, WEEK = 3600, 86400, 604800
-- Europe resets on Wednesdays at 04:00 UTC, and 1970 began on a Thursday.
local EU_RESET = 6 * DAY + 4 * HOUR
local LUA = "ipairs math pairs pcall select string table tonumber tostring type unpack"
local secrets = setmetatable({}, { __mode = "k" })

local function read(path)
    local file = io.open(path, "rb")
    local text = file and file:read("*a")
    return text, file and file:close()
end

-- Lua 5.1 can't trap `==` or a truth test, so the save is searched for secrets too.
function Game.secret()
    local value = newproxy(true)
    for use in string.gmatch("index concat add sub lt le len call tostring", "%a+") do
        getmetatable(value)["__" .. use] = function()
            error("a secret value was used", 2)
        end
    end
    secrets[value] = true
    return value
end

-- `names` is the text of names.csv, and `folder` is an edition's.
function Game.new(names, folder, client, now)
    local game = setmetatable({ folder = folder, now = now, known = {}, faults = {}, characters = {} }, Game)
    for kind, name, clients in names:gmatch("\n(%a+),([%w_.]+),([%a ]+)") do
        game.known[kind .. " " .. name] = clients:find(client) ~= nil
    end
    game.timers, game.registered = {}, {}
    game.mounts, game.pets, game.toys = {}, {}, {}
    -- Functions, by name, that are absent or that do something else.
    game.absent, game.replaced = {}, {}
    game.resetAt, game.refusals, game.loggingCalls, game.journalDelay = EU_RESET, 0, {}, 20
    game.savePath = folder .. "/WTF/Account/1#1/SavedVariables/Lootluck.lua"
    return game
end

function Game:fault(text)
    table.insert(self.faults, text)
    error(text, 3)
end

function Game:untilReset(period)
    return period - (self.now - self.resetAt) % period
end

local function constant(...)
    local values = { ... }
    return function()
        return unpack(values)
    end
end

function Game:characterFunctions(api)
    local me = self.me
    api.time = function() return self.now end
    api.GetServerTime = function() return self.now + (self.serverAhead or 0) end
    api.GetBuildInfo = constant("12.1.0", "65000", "Aug 1 2026", 120100)
    api.UnitGUID, api.UnitName, api.UnitLevel = constant(me.guid), constant(me.name), constant(80)
    api.UnitClass, api.UnitFactionGroup = constant("Magierin", "MAGE", 8), constant("Alliance", "Allianz")
    api.GetRealmName, api.GetCurrentRegion = constant("Argent Dawn"), constant(3)
    api.IsInGroup = function() return self.grouped == true end
    api["C_DateAndTime.GetSecondsUntilDailyReset"] = function() return self:untilReset(DAY) end
    api["C_DateAndTime.GetSecondsUntilWeeklyReset"] = function() return self:untilReset(WEEK) end
    api["C_ChatInfo.IsLoggingCombat"] = function() return self.logging, false end
    api.LoggingCombat = function(on)
        table.insert(self.loggingCalls, self.now)
        self.refusals = self.refusals - 1
        if self.refusals >= 0 then
            return nil
        end
        self.logging = on
        return on
    end
end

function Game:collectionFunctions(api)
    local function loaded(journal)
        return self.now >= self.loggedIn + self.journalDelay and journal or {}
    end
    api["C_MountJournal.GetMountIDs"] = function()
        local all = {}
        for id in ipairs(loaded(self.mounts)) do
            all[id] = id
        end
        return all
    end
    api["C_MountJournal.GetMountInfoByID"] = function(id)
        local mount = self.mounts[id]
        return "Mount", mount.spell, 1, false, true, 1, false, false, nil, false, mount.collected, id
    end
    api["C_PetJournal.GetNumCollectedInfo"] = function(species) return loaded(self.pets)[species] or 0, 3 end
    api.PlayerHasToy = function(item) return loaded(self.toys)[item] == true end
end

function Game:lockoutFunctions(api)
    local me = self.me
    api.RequestRaidInfo = function()
        self:after(1, function() self:fire("UPDATE_INSTANCE_INFO") end)
    end
    api.GetNumSavedInstances = function() return #me.locks end
    api.GetSavedInstanceInfo = function(index)
        local lock = me.locks[index]
        local left = math.max(0, lock.expires - self.now)
        return "Raid", index, left, lock.difficulty, left > 0, lock.extended == true, 0, true, 25, "Hard", 12, 1,
            false, lock.map
    end
    -- It answers for expired locks too, which the real one may do.
    api["C_RaidLocks.IsEncounterComplete"] = function(map, encounter, difficulty)
        local lock = self:lockOf(map, difficulty)
        return lock ~= nil and lock.dead[encounter] == true
    end
    -- A flag stays on for five minutes after its reset.
    api["C_QuestLog.IsQuestFlaggedCompleted"] = function(quest) return self.now < (me.quests[quest] or 0) + 300 end
    api.IsLFGDungeonJoinable = function(dungeon) return dungeon == self.holiday end
    api.GetLFGDungeonRewards = function() return self.now < (me.holidayDone or 0), 0 end
end

function Game:lootFunctions(api)
    api.GetInstanceInfo = function()
        local place = self.place
        return "Place", place and "raid" or "none", place and place.difficulty or 0, "", 25, 0, false,
            place and place.map or 1
    end
    local spells = { [921] = "Taschendiebstahl", [8613] = "Kürschnerei", [8617] = "Kürschnerei", [53] = "Meucheln" }
    api["C_Spell.GetSpellName"] = function(spell) return spells[spell] end
    api.GetNumLootItems = function() return #self.window end
    api.GetLootSourceInfo = function(slot) return self.window[slot].source, 1 end
    api.GetLootSlotLink = function(slot)
        local item = self.window[slot].item
        return item and "|cnIQ4:|Hitem:" .. item .. "::::::::80:::::|h[Item]|h|r"
    end
end

function Game:frame()
    local frame = {}
    function frame.RegisterEvent(_, event)
        if self.known["event " .. event] == nil then
            self:fault("unknown event " .. event)
        end
        assert(self.known["event " .. event], "Attempt to register unknown event")
        self.registered[event] = true
    end
    function frame.SetScript(_, script, handler)
        self.handler = script == "OnEvent" and handler or self:fault("unknown script " .. script)
    end
    return frame
end

function Game:functions()
    local api = {}
    self:characterFunctions(api)
    self:collectionFunctions(api)
    self:lockoutFunctions(api)
    self:lootFunctions(api)
    api.CreateFrame = function() return self:frame() end
    api["C_Timer.After"] = function(seconds, action) self:after(seconds, action) end
    api.issecretvalue = function(value) return secrets[value] == true end
    for name in pairs(api) do
        assert(self.known["function " .. name] ~= nil, "the stand-in has made up " .. name)
    end
    return api
end

-- The globals, or with a prefix a table such as C_Timer.
function Game:scope(api, prefix)
    local function find(_, key)
        local name = prefix .. key
        if name == "LootluckDB" then
            return self.saved
        elseif api[name] then
            return self.known["function " .. name] and not self.absent[name] and (self.replaced[name] or api[name])
                or nil
        end
        for other in pairs(api) do
            if other:sub(1, #name + 1) == name .. "." then
                return not self.absent[name] and self:scope(api, name .. ".") or nil
            end
        end
        self:fault("unknown global " .. name)
    end
    local function set(_, key, value)
        if prefix .. key ~= "LootluckDB" then
            self:fault("the addon set the global " .. key)
        end
        self.saved = value
    end
    return setmetatable({}, { __index = find, __newindex = set })
end

function Game:after(seconds, action)
    local place = #self.timers + 1
    while place > 1 and self.timers[place - 1].at > self.now + seconds do
        place = place - 1
    end
    table.insert(self.timers, place, { at = self.now + seconds, action = action })
end

function Game:wait(seconds)
    local finish = self.now + seconds
    while self.timers[1] and self.timers[1].at <= finish do
        local timer = table.remove(self.timers, 1)
        self.now = timer.at
        timer.action()
    end
    self.now = finish
    assert(#self.faults == 0, self.faults[1])
end

function Game:fire(event, ...)
    assert(self.known["event " .. event] ~= nil, "the script has made up " .. event)
    if self.registered[event] then
        self.handler({}, event, ...)
    end
end

-- The game runs the files that the manifest lists, and then the save. A save that doesn't load is dropped.
function Game:login(name)
    local new = { name = name, guid = "Player-1-" .. name, locks = {}, quests = {} }
    self.characters[name] = self.characters[name] or new
    self.me, self.loggedIn, self.logging = self.characters[name], self.now, false
    self.timers, self.registered, self.window, self.saved = {}, {}, {}, nil
    local globals, shared = self:scope(self:functions(), ""), {}
    for builtIn in LUA:gmatch("%a+") do
        rawset(globals, builtIn, _G[builtIn])
    end
    rawset(globals, "_G", globals)
    local folder = self.folder .. "/Interface/AddOns/Lootluck/"
    local manifest = assert(read(folder .. "Lootluck.toc"))
    assert(manifest:find("## SavedVariables: LootluckDB\n", 1, true) and manifest:find("^## Interface: %d+\n"))
    for file in manifest:gmatch("\n([^#\n]+)") do
        setfenv(assert(loadfile(folder .. file)), globals)("Lootluck", shared)
    end
    local save = loadstring(read(self.savePath) or "")
    if save then
        setfenv(save, globals)()
    end
    self:fire("ADDON_LOADED", "Other")
    self:fire("ADDON_LOADED", "Lootluck")
    self:fire("PLAYER_LOGIN")
    self:wait(0)
end

local function written(value)
    assert(not secrets[value], "a secret value reached the save")
    if type(value) == "string" then
        return string.format("%q", value)
    elseif type(value) ~= "table" then
        assert(type(value) == "number" or type(value) == "boolean", "the save can't hold a " .. type(value))
        return tostring(value)
    end
    local lines, listed = { "{" }, 0
    for index, entry in ipairs(value) do
        lines[index + 1], listed = written(entry) .. ",", index
    end
    for key, entry in pairs(value) do
        if type(key) ~= "number" or key < 1 or key > listed then
            table.insert(lines, "[" .. written(key) .. "] = " .. written(entry) .. ",")
        end
    end
    return table.concat(lines, "\r\n") .. "\r\n}"
end

function Game:logout()
    self:wait(0)
    local file = assert(io.open(self.savePath, "wb"))
    file:write("\r\nLootluckDB = ", written(self.saved), "\r\n")
    file:close()
    self:crash()
end

function Game:crash()
    self.timers, self.registered, self.place = {}, {}, nil
end

function Game:reload()
    local place = self.place
    self:logout()
    self:login(self.me.name)
    self.place = place
end

-- With no map, the player goes outdoors.
function Game:enter(map, difficulty)
    self.place = map and { map = map, difficulty = difficulty }
    self:fire("ZONE_CHANGED_NEW_AREA")
    self:wait(60)
end

function Game:lockOf(map, difficulty)
    for _, lock in ipairs(self.me.locks) do
        if lock.map == map and lock.difficulty == difficulty then
            return lock
        end
    end
end

-- Kills a boss with no event, as before the addon was installed.
function Game:lock(map, difficulty, encounter)
    local lock = self:lockOf(map, difficulty)
    if not lock then
        lock = { map = map, difficulty = difficulty, expires = 0 }
        table.insert(self.me.locks, lock)
    end
    if lock.expires <= self.now then
        lock.expires, lock.dead = self.now + self:untilReset(WEEK), {}
    end
    lock.dead[encounter] = true
    return lock
end

function Game:win(encounter)
    self:lock(self.place.map, self.place.difficulty, encounter)
    self:fire("ENCOUNTER_END", encounter, "Boss", self.place.difficulty, 25, 1)
    self:fire("BOSS_KILL", encounter, "Boss")
end

-- A window with some coins, and the item if there is one. The game tells of it twice.
function Game:loot(source, item)
    self.window = { { source = source }, item and { source = source, item = item } }
    self:fire("LOOT_READY", true)
    self:fire("LOOT_READY", true)
    self.window = {}
    self:fire("LOOT_CLOSED")
end

function Game:cast(spell)
    self:fire("UNIT_SPELLCAST_SENT", "player", "Target", "Cast-1", spell)
    self:wait(2)
end

function Game:receive(encounter, item, player)
    self:fire("ENCOUNTER_LOOT_RECEIVED", encounter, item, "[Item]", 1, player, "MAGE")
end

function Game:corpse(creature)
    return string.format("Creature-0-4220-2162-13086-%d-%010X", creature, self.now)
end

function Game:flag(quest)
    self.me.quests[quest] = self.now + self:untilReset(DAY)
end

function Game:rare(creature, quest, item)
    self:flag(quest)
    self:wait(4)
    self:loot(self:corpse(creature), item)
    self:wait(120)
end

function Game:learn(spell)
    table.insert(self.mounts, { spell = spell, collected = true })
    self:fire("NEW_MOUNT_ADDED", #self.mounts)
    self:wait(2)
end

return Game
