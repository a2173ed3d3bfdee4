-- Keeps the combat log on, and saves what lootluck counts from. It records, and decides nothing.

local ADDON, ids = ... -- Ids.lua has filled the table.

local LAYOUT = 1
local MAX_EVENTS = 5000
local MAX_PROBLEM_LENGTH = 200
local HOUR, DAY = 3600, 86400
-- The game tells of one win, or one item, several times within so many seconds.
local SAME_WIN, SAME_LOOT = 30, 600
local EVENTS_COMPARED = 100
-- Yesterday's quests can stay flagged for some minutes after the daily reset.
local QUEST_LAG = 600
-- The game allows all addons together five calls of LoggingCombat in ten seconds.
local LOGGING_RETRY = 11
-- Pick Pocket, Skinning, Mining and Herb Gathering open a loot window too. Each has many ids under one name.
local GATHERING = { 921, 8613, 2575, 2366 }
local LONGEST_GATHERING = 5
-- In an instance these hide their creatures, which is no problem to report.
local OFTEN_SECRET = { PARTY_KILL = true, UNIT_DIED = true, UNIT_SPELLCAST_SENT = true }

local db, guid, character
local waiting = {}
-- The quests that were not flagged at the last look.
local openQuests = {}
local refusals = 0
-- When each rare died, by its GUID, and when the player last began to gather.
local deaths, gathered = {}, nil

-- Everything from the game goes through these ------------------------------------------------------------------------

local function note(name, problem)
    if db then
        db.problems[name] = string.sub(problem, 1, MAX_PROBLEM_LENGTH)
    end
end

-- Gives nil in place of each secret value, since using one raises an error.
local function guard(name, ...)
    local values, count = { ... }, select("#", ...)
    for index = 1, count do
        if issecretvalue and issecretvalue(values[index]) then
            values[index] = nil
            if not OFTEN_SECRET[name] then
                note(name, "gave a secret value")
            end
        end
    end
    return unpack(values, 1, count)
end

local function results(name, succeeded, ...)
    if succeeded then
        return guard(name, ...)
    end
    note(name, tostring((guard(name, ...))))
end

local function protected(name, action, ...)
    return results(name, pcall(action, ...))
end

-- Calls a function of the game by its name. One that is missing or fails gives nothing.
local function call(name, ...)
    local found = _G
    for part in string.gmatch(name, "[^.]+") do
        found = found and found[part]
    end
    if found then
        return protected(name, found, ...)
    end
    note(name, "is missing")
end

-- Does nothing if the same action is already waiting for the same delay.
local function later(seconds, name, action)
    local key = name .. seconds
    if waiting[key] then
        return
    end
    waiting[key] = true
    call("C_Timer.After", seconds, function()
        waiting[key] = nil
        protected(name, action)
    end)
end

-- The save -----------------------------------------------------------------------------------------------------------

local function tableIn(parent, key)
    if type(parent[key]) ~= "table" then
        parent[key] = {}
    end
    return parent[key]
end

local function openSave()
    if type(LootluckDB) ~= "table" or LootluckDB.layout ~= LAYOUT then
        LootluckDB = { layout = LAYOUT }
    end
    for _, key in ipairs({ "characters", "events", "mounts", "pets", "toys", "problems" }) do
        tableIn(LootluckDB, key)
    end
    db = LootluckDB
    local version, build = call("GetBuildInfo")
    local client = version and build and version .. "." .. build
    if client and client ~= db.client then
        db.client, db.problems = client, {}
    end
end

-- Times are by the PC's clock, as the combat log's and lootluck's own are.
local function record(event)
    event.at, event.who = call("time"), guid
    table.insert(db.events, event)
    while #db.events > MAX_EVENTS do
        table.remove(db.events, 1)
    end
end

local function recordOnce(event, seconds)
    local since = call("time") - seconds
    for index = #db.events, math.max(1, #db.events - EVENTS_COMPARED), -1 do
        local old = db.events[index]
        local isSame = old.kind == event.kind and old.id == event.id and old.source == event.source
        if isSame and old.who == guid and old.shared == event.shared and old.at >= since then
            return
        end
    end
    record(event)
end

-- The character ------------------------------------------------------------------------------------------------------

-- Resets are by the server's clock.
local function inSeconds(seconds)
    local now = call("GetServerTime")
    return now and seconds and seconds > 0 and now + seconds or nil
end

local function readCharacter()
    guid = guid or call("UnitGUID", "player")
    if not guid then
        return
    end
    character = tableIn(db.characters, guid)
    local _, class = call("UnitClass", "player")
    character.name = call("UnitName", "player") or character.name
    character.realm = call("GetRealmName") or character.realm
    character.class = class or character.class
    character.level = call("UnitLevel", "player") or character.level
    character.faction = call("UnitFactionGroup", "player") or character.faction
    character.region = call("GetCurrentRegion") or character.region
    character.weeklyReset = inSeconds(call("C_DateAndTime.GetSecondsUntilWeeklyReset")) or character.weeklyReset
    character.seen = call("time")
end

-- The combat log -----------------------------------------------------------------------------------------------------

local function keepLogging()
    if call("C_ChatInfo.IsLoggingCombat") or call("LoggingCombat", true) then
        refusals, db.problems.LoggingCombat = 0, nil
        return
    end
    refusals = refusals + 1
    if refusals < 3 then
        later(LOGGING_RETRY, "logging", keepLogging)
    elseif not db.problems.LoggingCombat then
        note("LoggingCombat", "would not switch the combat log on")
    end
end

-- The collection -----------------------------------------------------------------------------------------------------

-- The journals are empty for a while after login, so this only ever adds.
local function readCollection()
    for _, mount in ipairs(call("C_MountJournal.GetMountIDs") or {}) do
        local id = guard("C_MountJournal.GetMountIDs", mount)
        local facts = id and { call("C_MountJournal.GetMountInfoByID", id) } or {}
        local spell, isCollected = facts[2], facts[11]
        if isCollected and ids.mounts[spell] then
            db.mounts[spell] = true
        end
    end
    for species in pairs(ids.pets) do
        if (call("C_PetJournal.GetNumCollectedInfo", species) or 0) > 0 then
            db.pets[species] = true
        end
    end
    for item in pairs(ids.toys) do
        if call("PlayerHasToy", item) then
            db.toys[item] = true
        end
    end
end

-- Lockouts -----------------------------------------------------------------------------------------------------------

-- Once for each period. Its end is worked out anew at each look, and so varies by a little.
local function recordLock(event)
    if not character or not event.expires then
        return
    end
    local locks = tableIn(character, "locks")
    local key = event.kind .. " " .. event.id .. " " .. (event.difficulty or 0)
    if math.abs((locks[key] or 0) - event.expires) > HOUR then
        locks[key] = event.expires
        record(event)
    end
end

local function readInstance(index)
    local facts = { call("GetSavedInstanceInfo", index) }
    local expires, difficulty, map = inSeconds(facts[3]), facts[4], facts[14]
    local isLocked, isExtended, isRaid = facts[5], facts[6], facts[8]
    -- An expired lock stays in the list.
    if not (expires and difficulty and (isLocked or isExtended)) then
        return
    end
    for encounter in pairs(ids.encounters[map] or {}) do
        if call("C_RaidLocks.IsEncounterComplete", map, encounter, difficulty) then
            recordLock({
                kind = "boss",
                id = encounter,
                difficulty = difficulty,
                expires = expires,
                raid = isRaid or nil,
                carried = isExtended or nil,
            })
        end
    end
end

local function readInstances()
    for index = 1, call("GetNumSavedInstances") or 0 do
        readInstance(index)
    end
end

-- A flag that was not seen to come on may be from an earlier period, or may never reset at all.
local function readQuests(quests, expires)
    for quest in pairs(quests) do
        local isFlagged = call("C_QuestLog.IsQuestFlaggedCompleted", quest)
        if isFlagged then
            recordLock({ kind = "quest", id = quest, expires = expires, carried = not openQuests[quest] or nil })
        end
        openQuests[quest] = isFlagged == false
    end
end

local function readOutdoorLocks()
    local untilTomorrow = call("C_DateAndTime.GetSecondsUntilDailyReset")
    if not untilTomorrow or untilTomorrow > DAY - QUEST_LAG then
        return
    end
    local tomorrow = inSeconds(untilTomorrow)
    readQuests(ids.dailyQuests, tomorrow)
    readQuests(ids.weeklyQuests, inSeconds(call("C_DateAndTime.GetSecondsUntilWeeklyReset")))
    for dungeon in pairs(ids.holidays) do
        -- One holiday's reward marks those of the others too.
        if call("IsLFGDungeonJoinable", dungeon) and call("GetLFGDungeonRewards", dungeon) then
            recordLock({ kind = "holiday", id = dungeon, expires = tomorrow })
        end
    end
end

local function askForInstances()
    call("RequestRaidInfo")
end

-- Kills and loot -----------------------------------------------------------------------------------------------------

local function recordWin(encounter, difficulty)
    if encounter then
        recordOnce({ kind = "win", id = encounter, difficulty = difficulty }, SAME_WIN)
    end
    -- The server can be slow to list the lock.
    later(5, "instances", askForInstances)
    later(60, "instances", askForInstances)
    later(5, "lockouts", readOutdoorLocks)
end

local function creatureOf(source)
    local kind, id = string.match(source or "", "^(%a+)%-%d+%-%d+%-%d+%-%d+%-(%d+)%-")
    return (kind == "Creature" or kind == "Vehicle") and tonumber(id) or nil
end

local function recordCorpse(source)
    recordOnce({ kind = "corpse", id = creatureOf(source), source = source, died = deaths[source] }, DAY)
end

-- A corpse can be looted after the reset that followed its death.
local function noteDeath(source)
    if ids.rares[creatureOf(source)] then
        deaths[source] = deaths[source] or call("time")
    end
end

local function readLootSlot(slot, isShared)
    local isGathered = gathered and call("time") - gathered <= LONGEST_GATHERING
    -- Each source is followed by its quantity.
    local sources = { call("GetLootSourceInfo", slot) }
    for index = 1, table.maxn(sources), 2 do
        if ids.rares[creatureOf(sources[index])] and not isGathered then
            recordCorpse(sources[index])
        end
    end
    local item = tonumber(string.match(call("GetLootSlotLink", slot) or "", "|Hitem:(%d+)") or "")
    if not ids.items[item] then
        return
    end
    if creatureOf(sources[1]) then
        recordCorpse(sources[1])
    end
    recordOnce({ kind = "loot", id = item, source = sources[1], shared = isShared or nil }, SAME_LOOT)
end

local function isMe(player)
    if not (player and character and character.name) then
        return false
    end
    local realm = string.gsub(character.realm or "", "[ %-]", "")
    return player == character.name or player == character.name .. "-" .. realm
end

-- Events -------------------------------------------------------------------------------------------------------------

local function everyMinute()
    later(60, "minute", everyMinute)
    protected("character", readCharacter)
    protected("logging", keepLogging)
    protected("lockouts", readOutdoorLocks)
end

local on = {}

function on.ADDON_LOADED(name)
    if name == ADDON then
        openSave()
    end
end

function on.PLAYER_LOGIN()
    later(15, "minute", everyMinute)
    later(5, "instances", askForInstances)
    for _, seconds in ipairs({ 5, 30, 240 }) do
        later(seconds, "collection", readCollection)
    end
    protected("character", readCharacter)
    keepLogging()
end

-- Other addons switch the log off outside the places that they care for.
function on.ZONE_CHANGED_NEW_AREA()
    later(5, "logging", keepLogging)
end

function on.ENCOUNTER_END(encounter, _, difficulty, _, success)
    if success == 1 then
        recordWin(encounter, difficulty)
    end
end

function on.BOSS_KILL(encounter)
    local _, _, difficulty = call("GetInstanceInfo")
    recordWin(encounter, difficulty)
end

-- It tells of the whole group's loot.
function on.ENCOUNTER_LOOT_RECEIVED(_, item, _, _, player)
    if ids.items[item] and isMe(player) then
        recordOnce({ kind = "loot", id = item }, SAME_LOOT)
    end
end

function on.LOOT_READY()
    later(5, "lockouts", readOutdoorLocks)
    -- What a group sees may go to anyone in it, except outdoors in the retail game.
    local _, place = call("GetInstanceInfo")
    local isRetail = (tonumber(string.match(db.client or "", "^%d+") or "") or 0) >= 10
    local isShared = (place ~= "none" or not isRetail) and call("IsInGroup")
    for slot = 1, call("GetNumLootItems") or 0 do
        readLootSlot(slot, isShared)
    end
end

function on.LOOT_CLOSED()
    gathered = nil
end

function on.UNIT_SPELLCAST_SENT(_, _, _, spell)
    gathered = nil
    local name = spell and call("C_Spell.GetSpellName", spell)
    for _, gathering in ipairs(GATHERING) do
        if name and name == call("C_Spell.GetSpellName", gathering) then
            gathered = call("time")
        end
    end
end

function on.PARTY_KILL(_, source)
    noteDeath(source)
end

function on.NEW_MOUNT_ADDED()
    later(1, "collection", readCollection)
end

on.NEW_PET_ADDED = on.NEW_MOUNT_ADDED
on.NEW_TOY_ADDED = on.NEW_MOUNT_ADDED
on.UNIT_DIED = noteDeath
on.UPDATE_INSTANCE_INFO = readInstances

local function listen()
    local frame = call("CreateFrame", "Frame")
    frame:SetScript("OnEvent", function(_, event, ...)
        protected(event, on[event], guard(event, ...))
    end)
    -- Classic has no ENCOUNTER_LOOT_RECEIVED, and asking for an unknown event is an error.
    local unknown = {}
    for event in pairs(on) do
        if not pcall(frame.RegisterEvent, frame, event) then
            table.insert(unknown, event)
        end
    end
    later(1, "events", function()
        for _, event in ipairs(unknown) do
            note(event, "is missing")
        end
    end)
end

protected("start", listen)
