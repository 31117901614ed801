from django.urls import URLPattern, path

from leagues.views import arranging, duplicate, night

one_league: list[URLPattern] = [
    path("nights/<int:pk>/", night.night, name="night"),
    path("nights/<int:pk>/check-in/", night.check_in, name="night_check_in"),
    path("nights/<int:pk>/seat/", night.seat, name="night_seat"),
    path("nights/<int:pk>/hands/<int:sitting>/", duplicate.hands, name="night_hands"),
    path("nights/<int:pk>/arrange/", arranging.arrange, name="night_arrange"),
    path("nights/<int:pk>/rooms/", arranging.room_list, name="night_rooms"),
    path("nights/<int:pk>/rooms/repeat/", arranging.repeat_rooms, name="night_repeat_rooms"),
    path("nights/<int:pk>/rooms/break-up/", arranging.break_up_room, name="night_break_up_room"),
]

site: list[URLPattern] = []
