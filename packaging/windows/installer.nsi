; Installs efield for one user, and so needs no administrator. /S installs silently, and /D=FOLDER elsewhere.
; The script "pack" defines VERSION, FILES, ICON and OUTPUT, and writes removals.nsh.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\efield"
!define FILE_TYPE "efield.scene"

Name "efield"
BrandingText "efield ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\efield"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "efield setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The efield authors"
VIAddVersionKey ProductName "efield"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "efield is an electrostatics lab: drag charges and watch the field follow.$\n$\n\
  It is installed for you alone, and needs no administrator. It will be in the Start menu, and in the terminal \
  as $\"efield$\"."
!define MUI_FINISHPAGE_TITLE "efield is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. In its window, F1 lists the keys."
!define MUI_FINISHPAGE_RUN "$INSTDIR\efield.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open efield now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes efield. Your scenes and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Takes the folder out of the user's PATH, and then appends ADDITION. A PATH that would not fit in one of NSIS's
; strings is left as it is, since it would be cut short.
!macro EditPath ADDITION
  StrCpy $1 0
  System::Call 'advapi32::RegGetValueW(p 0xFFFFFFFF80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
  StrLen $2 ";;$INSTDIR;;"
  IntOp $1 $1 / 2
  IntOp $1 $1 + $2
  ${If} $1 < ${NSIS_MAX_STRLEN}
    ReadRegStr $0 HKCU Environment Path
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    StrCpy $0 $0 -1
    StrCpy $0 "$0${ADDITION}" "" 1
    StrCpy $1 $0 1
    ${If} $1 == ";"
      StrCpy $0 $0 "" 1
    ${EndIf}
    WriteRegExpandStr HKCU Environment Path $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ${Else}
    DetailPrint "Your PATH is too long to edit safely, so it is unchanged."
  ${EndIf}
!macroend

; Explorer offers efield for these under "Open with".
!macro ForEachExtension COMMAND VALUE
  ${COMMAND} HKCU "Software\Classes\.json\OpenWithProgids" "${FILE_TYPE}" ${VALUE}
  ${COMMAND} HKCU "Software\Classes\.pqr\OpenWithProgids" "${FILE_TYPE}" ${VALUE}
!macroend

; A running program can be neither replaced nor removed.
!macro RemoveProgram
  ${Do}
    Delete "$INSTDIR\efield.exe"
    ${IfNot} ${FileExists} "$INSTDIR\efield.exe"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "efield is open. Close it, and then retry." /SD IDCANCEL IDRETRY +2
    Abort "efield is still open."
  ${Loop}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts in this folder, so the file dialogs do too.
  SetOutPath $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\efield.lnk" "$INSTDIR\efield.exe" "" "" "" SW_SHOWNORMAL "" "Electrostatics lab"

  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "efield scene"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\efield.exe" "%1"'
  !insertmacro ForEachExtension WriteRegStr '""'
  !insertmacro EditPath ";$INSTDIR"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "efield"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\efield.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The efield authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  !include removals.nsh
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\efield.lnk"

  !insertmacro EditPath ""
  !insertmacro ForEachExtension DeleteRegValue ""
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
