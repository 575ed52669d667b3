; How every NSIS installer behaves. nsis.c writes the defines, the one section, and the functions Describe and
; TestPublisher. The second sets $IsOurs if $0 is the publisher or a former one.

OutFile installer.exe
SetDateSave off
AllowSkipFiles off
RequestExecutionLevel highest
ManifestDPIAware true
BrandingText " "
; Unused variables, functions and labels: not every game has prerequisites, or needs to ask RunningX64.
!pragma warning disable 6001
!pragma warning disable 6010
!pragma warning disable 6012

!include MUI2.nsh
!include FileFunc.nsh
!include WordFunc.nsh
!include x64.nsh

!define ENTRIES "Software\Microsoft\Windows\CurrentVersion\Uninstall"
!define RUN_ONCE "Software\Microsoft\Windows\CurrentVersion\RunOnce"
!define MOST_NAMESAKES 9
!define EXIT_FAILED 2
!define EXIT_IN_USE 3
!define EXIT_PREREQUISITE 4
!define EXIT_NOT_ADMIN 5
!define EXIT_TAKEN 6
!define EXIT_RESTART 3010

Var GameName
Var Version
Var Publisher
Var Website
Var Title
Var LongTitle
Var Program
Var ProgramFolder
Var IconFile
Var Scope
Var GivenFolder
Var OldFolder
Var WantsDesktop
Var AllBox
Var DesktopBox
Var Entry
Var IsOurs
Var Shortcut
Var OldShortcut
Var HadDesktop
Var HadFolder

; Browse adds the last part of this to the folder that the player picks, so that the game never spills over the files
; there. ChooseFolder sets the real default.
InstallDir "unset\$Title"

!insertmacro MUI_PAGE_WELCOME
!ifdef HAS_LICENCE
  !insertmacro MUI_PAGE_LICENSE licence.txt
!endif
Page custom ShowOptions LeaveOptions
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Stop code message
  MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel ${code}
  Quit
!macroend

!macro IfOption name
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 ${name} $1
  ${IfNot} ${Errors}
!macroend

!include prerequisites.nsh
!include files.nsh

; Starts a loop over the keys in Installed Apps that a game of this id may have, as $R0: ID, ID~2, ID~3 and so on.
!macro EachEntry
  ${For} $R1 1 ${MOST_NAMESAKES}
    StrCpy $R0 "${ENTRIES}\${ID}"
    ${IfThen} $R1 > 1 ${|} StrCpy $R0 "$R0~$R1" ${|}
!macroend

!macro Shared un
  Function ${un}UseScope
    SetRegView ${BITS}
    ${If} $Scope == all
      SetShellVarContext all
    ${Else}
      SetShellVarContext current
    ${EndIf}
  FunctionEnd

  Function ${un}RequireRights
    UserInfo::GetAccountType
    Pop $0
    ${If} $Scope == all
    ${AndIf} $0 != Admin
      !insertmacro Stop ${EXIT_NOT_ADMIN} "Only an administrator can do this for all users."
    ${EndIf}
  FunctionEnd

  ; A second run would take the work of the first for that of one that was cut off.
  Function ${un}RefuseSecondRun
    System::Call 'kernel32::CreateMutexW(p 0, i 0, w "${WORK}") p ?e'
    Pop $0
    ${If} $0 == 183
      !insertmacro Stop ${EXIT_IN_USE} "The game is being installed or removed already."
    ${EndIf}
  FunctionEnd

  Function ${un}TellOfKept
    ${If} $Kept != ""
      MessageBox MB_OK "Files that you may have changed were set aside under new names, such as $Kept." /SD IDOK
    ${EndIf}
  FunctionEnd

  Function ${un}ReadEntry
    ReadRegStr $OldFolder SHCTX $Entry InstallLocation
    ReadRegStr $OldShortcut SHCTX $Entry Shortcut
    ReadRegStr $HadDesktop SHCTX $Entry DesktopShortcut
  FunctionEnd

  Function ${un}RemoveShortcuts
    ${If} $OldShortcut != ""
      Delete "$SMPROGRAMS\$OldShortcut.lnk"
      ${IfThen} $HadDesktop == 1 ${|} Delete "$DESKTOP\$OldShortcut.lnk" ${|}
    ${EndIf}
  FunctionEnd
!macroend
!insertmacro Shared ""
!insertmacro Shared un.

; ---- What is whose ----

; Takes this publisher's entry in the scope, or else the first that is free.
Function FindEntry
  Call UseScope
  StrCpy $Entry ""
  !insertmacro EachEntry
    ReadRegStr $0 SHCTX $R0 Publisher
    Call TestPublisher
    ClearErrors
    EnumRegValue $0 SHCTX $R0 0
    ${If} $IsOurs == 1
      StrCpy $Entry $R0
      ${Break}
    ${ElseIf} $0$Entry == ""
      StrCpy $Entry $R0
    ${EndIf}
  ${Next}
  ${If} $Entry == ""
    !insertmacro Stop ${EXIT_TAKEN} "Too many other programs have this game's name."
  ${EndIf}
  Call ReadEntry
FunctionEnd

!macro DisownIfNamesake root key
  ReadRegStr $0 ${root} "${ENTRIES}\${key}" Publisher
  Call TestPublisher
  ${If} $0 != ""
  ${AndIf} $IsOurs == 0
    StrCpy $IsOwnFolder 0
  ${EndIf}
!macroend

; Sets $IsOwnFolder and $HasOtherProgram for the folder $R1. A list that names no publisher is this game's, unless
; another publisher has a game of the same id.
Function TestFolder
  FileOpen $List "$R1\${LIST}" r
  StrCpy $0 ""
  ${IfThen} $List != "" ${|} FileReadUTF16LE $List $0 ${|}
  !insertmacro Close $List
  StrCpy $1 $0 1
  StrCpy $IsOwnFolder 0
  ${If} $1 == P
    StrCpy $0 $0 -2 1
    Call TestPublisher
    StrCpy $IsOwnFolder $IsOurs
  ${ElseIf} $R1 == $OldFolder
    StrCpy $IsOwnFolder 1
  ${ElseIf} $1 != ""
    StrCpy $IsOwnFolder 1
    !insertmacro DisownIfNamesake HKCU ${ID}
    !insertmacro DisownIfNamesake HKLM ${ID}
    !insertmacro DisownIfNamesake HKCU ${ID}_is1
    !insertmacro DisownIfNamesake HKLM ${ID}_is1
  ${EndIf}
  StrCpy $HasOtherProgram 0
  ${If} ${FileExists} "$R1\*.exe"
  ${AndIf} $IsOwnFolder == 0
    StrCpy $HasOtherProgram 1
  ${EndIf}
FunctionEnd

; ---- Choices ----

Function ChooseFolder
  Call FindEntry
  ${If} $GivenFolder != ""
    StrCpy $INSTDIR $GivenFolder
  ${ElseIf} $OldFolder != ""
    StrCpy $INSTDIR $OldFolder
  ${Else}
    StrCpy $R2 "$LOCALAPPDATA\Programs"
    ${IfThen} $Scope == all ${|} StrCpy $R2 $PROGRAMFILES${BITS} ${|}
    StrCpy $R1 "$R2\$Title"
    Call TestFolder
    ${IfThen} $HasOtherProgram == 1 ${|} StrCpy $R1 "$R2\$LongTitle" ${|}
    StrCpy $INSTDIR $R1
  ${EndIf}
FunctionEnd

; An install that is there already decides the scope, and the player's own does so before one for all users.
Function ChooseScope
  StrCpy $Scope user
  Call FindEntry
  ${If} $OldFolder == ""
    StrCpy $Scope all
    Call FindEntry
    ${IfThen} $OldFolder == "" ${|} StrCpy $Scope ${DEFAULT_SCOPE} ${|}
  ${EndIf}
  !insertmacro IfOption /AllUsers
    StrCpy $Scope all
  ${EndIf}
  !insertmacro IfOption /CurrentUser
    StrCpy $Scope user
  ${EndIf}
FunctionEnd

Function .onInit
  Call Describe
  StrCpy $0 $INSTDIR 5
  ${IfThen} $0 != unset ${|} StrCpy $GivenFolder $INSTDIR ${|}
  Call ChooseScope
  Call ChooseFolder
  StrCpy $WantsDesktop $HadDesktop
  ${IfThen} $WantsDesktop == "" ${|} StrCpy $WantsDesktop 1 ${|}
  !insertmacro IfOption /NoDesktop
    StrCpy $WantsDesktop 0
  ${EndIf}
FunctionEnd

Function ShowOptions
  !insertmacro MUI_HEADER_TEXT "Choose Options" "Choose who can play, and where the shortcuts go."
  nsDialogs::Create 1018
  Pop $0
  ${NSD_CreateRadioButton} 0 10u 100% 12u "Install for &me only"
  Pop $1
  ${NSD_CreateRadioButton} 0 26u 100% 12u "Install for &all users of this computer"
  Pop $AllBox
  ${NSD_CreateCheckbox} 0 56u 100% 12u "Put a shortcut on the &desktop"
  Pop $DesktopBox
  ${NSD_SetState} $DesktopBox $WantsDesktop
  UserInfo::GetAccountType
  Pop $0
  ${IfThen} $0 != Admin ${|} EnableWindow $AllBox 0 ${|}
  ${If} $Scope == all
  ${AndIf} $0 == Admin
    ${NSD_Check} $AllBox
  ${Else}
    ${NSD_Check} $1
  ${EndIf}
  nsDialogs::Show
FunctionEnd

Function LeaveOptions
  ${NSD_GetState} $DesktopBox $WantsDesktop
  ${NSD_GetState} $AllBox $0
  StrCpy $Scope user
  ${IfThen} $0 == ${BST_CHECKED} ${|} StrCpy $Scope all ${|}
  Call ChooseFolder
FunctionEnd

; ---- Installing ----

Function RefuseIfRunning
  StrCpy $R0 "$PLUGINSDIR\game.files"
  StrCpy $R1 $INSTDIR
  Call RefuseIfInUse
  StrCpy $R0 "$INSTDIR\${LIST}"
  Call RefuseIfInUse
  ${If} $OldFolder != ""
  ${AndIf} $OldFolder != $INSTDIR
    StrCpy $R0 "$OldFolder\${LIST}"
    StrCpy $R1 $OldFolder
    Call RefuseIfInUse
  ${EndIf}
FunctionEnd

Function Prepare
  Call RequireRights
  Call RefuseSecondRun
  StrCpy $HadFolder 0
  ${IfThen} ${FileExists} "$INSTDIR\*.*" ${|} StrCpy $HadFolder 1 ${|}
  InitPluginsDir
  File /oname=$PLUGINSDIR\game.files game.files
  Call Undo
  Call RefuseIfRunning
FunctionEnd

Function BeginUnpacking
  Call UseScope
  DetailPrint "Unpacking $GameName"
  SetDetailsPrint none
  SetOutPath "$INSTDIR\${WORK}"
FunctionEnd

; Removes the last traces of an install that has been undone.
Function Withdraw
  DeleteRegValue SHCTX "${RUN_ONCE}" "${WORK}"
  ${IfThen} $HadFolder == 0 ${|} RMDir $INSTDIR ${|}
FunctionEnd

Function .onInstFailed
  Call GiveUp
  Call Withdraw
FunctionEnd

!macro IfOthersShortcut folder
  ${If} ${FileExists} "${folder}\$Title.lnk"
  ${AndIf} $OldShortcut != $Title
!macroend

Function WriteEntry
  StrCpy $Shortcut $Title
  !insertmacro IfOthersShortcut $SMPROGRAMS
    StrCpy $Shortcut $LongTitle
  ${EndIf}
  !insertmacro IfOthersShortcut $DESKTOP
    StrCpy $Shortcut $LongTitle
  ${EndIf}
  ClearErrors
  WriteRegStr SHCTX $Entry Publisher $Publisher
  ${If} ${Errors}
    !insertmacro Fail ${EXIT_FAILED} "Setup cannot add the game to Installed Apps."
  ${EndIf}
  WriteRegStr SHCTX $Entry InstallLocation $INSTDIR
  WriteRegStr SHCTX $Entry DisplayName $GameName
  WriteRegStr SHCTX $Entry URLInfoAbout $Website
  WriteRegStr SHCTX $Entry DisplayIcon "$INSTDIR\$IconFile"
  WriteRegStr SHCTX $Entry UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr SHCTX $Entry QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegStr SHCTX $Entry Shortcut $Shortcut
  WriteRegStr SHCTX $Entry DesktopShortcut $WantsDesktop
  WriteRegDWORD SHCTX $Entry EstimatedSize ${KIB}
  WriteRegDWORD SHCTX $Entry NoModify 1
  WriteRegDWORD SHCTX $Entry NoRepair 1
  WriteRegStr SHCTX $Entry DisplayVersion $Version
FunctionEnd

; A shortcut starts in the current output folder.
Function WriteShortcuts
  Call RemoveShortcuts
  SetOutPath "$INSTDIR\$ProgramFolder"
  CreateShortcut "$SMPROGRAMS\$Shortcut.lnk" "$INSTDIR\$Program" "" "$INSTDIR\$IconFile"
  ${If} $WantsDesktop == 1
    CreateShortcut "$DESKTOP\$Shortcut.lnk" "$INSTDIR\$Program" "" "$INSTDIR\$IconFile"
  ${EndIf}
FunctionEnd

; Sets all that files.nsh must know about the install in the folder $R1.
Function Examine
  Call TestFolder
  StrCpy $0 "$R1\${LIST}"
  StrCpy $1 "$SMPROGRAMS\$OldShortcut.lnk"
  Call FindInstallTimes
FunctionEnd

; Two spellings may lead to one folder, which then holds the work folder.
Function RemoveFromOldFolder
  ${If} $OldFolder != ""
  ${AndIfNot} ${FileExists} "$OldFolder\${WORK}\${LIST}.old"
  ${AndIf} $OldFolder != $INSTDIR
    StrCpy $R1 $OldFolder
    Call Examine
    ${IfThen} $IsOwnFolder == 1 ${|} Call RemoveUnchanged ${|}
  ${EndIf}
FunctionEnd

Function Finish
  ClearErrors
  WriteUninstaller "$INSTDIR\${WORK}\uninstall.exe"
  ${IfThen} ${Errors} ${|} Call FailToWrite ${|}
  SetOutPath $TEMP
  SetDetailsPrint both
  StrCpy $R1 $INSTDIR
  Call Examine
  Call Plan
  SetDetailsPrint none
  ; If the power fails while files are moving, this setup runs again at the next start.
  StrCpy $0 /CurrentUser
  ${IfThen} $Scope == all ${|} StrCpy $0 /AllUsers ${|}
  WriteRegStr SHCTX "${RUN_ONCE}" "${WORK}" '"$EXEPATH" /S $0 /D=$INSTDIR'
  Call Swap
  Call WriteEntry
  Delete "$INSTDIR\${WORK}\begun"
  DeleteRegValue SHCTX "${RUN_ONCE}" "${WORK}"
  Call RemoveFromOldFolder
  Call WriteShortcuts
  Call Commit
  SetDetailsPrint both
  Call TellOfKept
  ${IfThen} ${RebootFlag} ${|} SetErrorLevel ${EXIT_RESTART} ${|}
FunctionEnd

; ---- Uninstalling ----

; Sets $Entry to the one in the scope that names this folder, if there is one.
Function un.FindEntry
  Call un.UseScope
  !insertmacro EachEntry
    ReadRegStr $0 SHCTX $R0 InstallLocation
    ${IfThen} $0 == $INSTDIR ${|} StrCpy $Entry $R0 ${|}
  ${Next}
FunctionEnd

Section Uninstall
  StrCpy $Scope all
  Call un.FindEntry
  ${If} $Entry == ""
    StrCpy $Scope user
    Call un.FindEntry
  ${EndIf}
  Call un.RequireRights
  Call un.RefuseSecondRun
  Call un.Undo
  DeleteRegValue SHCTX "${RUN_ONCE}" "${WORK}"
  StrCpy $R0 "$INSTDIR\${LIST}"
  StrCpy $R1 $INSTDIR
  Call un.RefuseIfInUse
  ; Undo may have restored an install whose list has no hashes.
  ${IfThen} $Entry != "" ${|} Call un.ReadEntry ${|}
  StrCpy $0 "$INSTDIR\${LIST}"
  StrCpy $1 "$SMPROGRAMS\$OldShortcut.lnk"
  Call un.FindInstallTimes
  Call un.RemoveUnchanged
  ${If} $Entry != ""
    Call un.RemoveShortcuts
    DeleteRegKey SHCTX $Entry
  ${EndIf}
  Call un.TellOfKept
SectionEnd
