; Installs for the current user, with no administrator. build.py defines VERSION, SOURCE and OUTPUT.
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

; A program that runs cannot be deleted, and would be left with half of its files.
!macro WaitUntilClosed
  again:
  ClearErrors
  Delete "$INSTDIR\scoresheet-gui.exe"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL "Scoresheet is still open. Close it, and then choose Retry." /SD IDCANCEL IDRETRY again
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

Section "Open PGN files and chess databases with Scoresheet"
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
