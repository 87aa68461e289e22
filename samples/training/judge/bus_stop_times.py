def mins(s):
    h, m = s.split(':')
    return int(h) * 60 + int(m)

times = input().split(', ')
now = mins(input())
later = [t for t in times if mins(t) >= now]
print(min(later, key=mins) if later else 'walk')
