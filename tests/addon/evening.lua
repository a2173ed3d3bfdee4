-- Two raids and three rares. The Lich King drops Invincible for Mira, over an hour before the last logout.

local game = ...

game:login("Mira")
game:enter(631, 6)
game:wait(1740)
game:win(1106)
game:wait(20)
game:loot(game.secret(), 50818)
game:receive(1106, 50818, "Mira")
game:learn(72286)
game:wait(600)
game:logout()

game:login("Brök")
game:enter(550, 4)
game:wait(1200)
game:win(733)
game:loot(game.secret())
game:enter()
game:wait(2400)
game:rare(152182, 55811) -- Rustfeather
game:rare(154342, 55512) -- Arachnoid Harvester
game:rare(152290, 56298) -- Soundless
game:logout()
