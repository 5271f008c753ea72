from django.urls import path

from sheets.games.views import builder, shelf, versions

urlpatterns = [
    path("own-games/", shelf.start, name="own-games"),
    path("own-games/import/", shelf.import_file, name="own-game-import"),
    path("own-games/<id:game_id>/", builder.page, name="builder"),
    path("own-games/<id:game_id>/edit/", builder.edit, name="builder-edit"),
    path("own-games/<id:game_id>/preview/", builder.preview, name="builder-preview"),
    path("own-games/<id:game_id>/blank.pdf", builder.blank, name="builder-blank"),
    path("own-games/<id:game_id>/play/", shelf.play, name="own-game-play"),
    path("own-games/<id:game_id>/file/", shelf.export, name="own-game-export"),
    path("own-games/<id:game_id>/delete/", shelf.delete, name="own-game-delete"),
]
at_table = [path("version/", versions.version, name="table-version")]
