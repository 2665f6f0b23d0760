; Installs for the current user, with no administrator. build.py defines VERSION, SOURCE and OUTPUT.
; -*- coding: utf-8 -*-
Unicode true
Name "Scoresheet"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Scoresheet"
RequestExecutionLevel user
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Scoresheet"

Page components
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; The installer takes the language of Windows, or else the first. Our own texts are model-written.
LoadLanguageFile "${NSISDIR}\Contrib\Language files\English.nlf"
LoadLanguageFile "${NSISDIR}\Contrib\Language files\German.nlf"
LoadLanguageFile "${NSISDIR}\Contrib\Language files\French.nlf"
LoadLanguageFile "${NSISDIR}\Contrib\Language files\Spanish.nlf"
LangString StillOpen ${LANG_ENGLISH} "Scoresheet is still open. Close it, and then choose Retry."
LangString StillOpen ${LANG_GERMAN} "Scoresheet ist noch geöffnet. Schließen Sie es und wählen Sie dann Wiederholen."
LangString StillOpen ${LANG_FRENCH} "Scoresheet est encore ouvert. Fermez-le, puis choisissez Recommencer."
LangString StillOpen ${LANG_SPANISH} "Scoresheet sigue abierto. Ciérrelo y elija Reintentar."
LangString Associate ${LANG_ENGLISH} "Open PGN files and chess databases with Scoresheet"
LangString Associate ${LANG_GERMAN} "PGN und Schachdatenbanken mit Scoresheet öffnen"
LangString Associate ${LANG_FRENCH} "Ouvrir les PGN et bases d’échecs avec Scoresheet"
LangString Associate ${LANG_SPANISH} "Abrir PGN y bases de ajedrez con Scoresheet"

; A program that runs cannot be deleted, and would be left with half of its files.
!macro WaitUntilClosed
  again:
  ClearErrors
  Delete "$INSTDIR\scoresheet-gui.exe"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL "$(StillOpen)" /SD IDCANCEL IDRETRY again
  Abort
  closed:
!macroend

Section "Scoresheet"
  SectionIn RO
  !insertmacro WaitUntilClosed
  RMDir /r "$INSTDIR\_internal"
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Scoresheet.lnk" "$INSTDIR\scoresheet-gui.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Scoresheet"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\scoresheet-gui.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

Section "$(Associate)"
  nsExec::Exec '"$INSTDIR\scoresheet.exe" register'
SectionEnd

Section "Uninstall"
  !insertmacro WaitUntilClosed
  nsExec::Exec '"$INSTDIR\scoresheet.exe" unregister'
  Delete "$SMPROGRAMS\Scoresheet.lnk"
  Delete "$INSTDIR\scoresheet.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
