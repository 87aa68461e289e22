pile = 7
player = 1
while pile > 0:
    print("Sticks:", pile)
    take = int(input(f"Player {player} takes: "))
    if take < 1 or take > 3:
        print("1 to 3 please")
        continue
    if take > pile:
        print("Not that many left")
        continue
    pile -= take
    if pile == 0:
        print("Player", player, "loses")
        break
    if player == 1:
        player = 2
    else:
        player = 1
print("Game over")
